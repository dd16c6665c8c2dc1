// Opens a tape's listing as soon as the adapter names it.

import * as vscode from "vscode";

interface Message {
  event?: string;
  body?: { source?: { path?: string } };
}

export const listingOpener: vscode.DebugAdapterTrackerFactory = {
  createDebugAdapterTracker: () => ({
    onDidSendMessage(message: Message): void {
      const path = message.event === "loadedSource" ? message.body?.source?.path : undefined;
      if (path !== undefined) {
        void vscode.window.showTextDocument(vscode.Uri.file(path), { preview: false });
      }
    },
  }),
};
