// Chromium, the devices that it stands in for, and what a user looks for in it.

import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 740 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

const FLAGS = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"];

export const pathOf = (command) => execFileSync("sh", ["-c", `command -v ${command}`], { encoding: "utf8" }).trim();
export const launchChromium = () => chromium.launch({ executablePath: pathOf("chromium"), args: FLAGS, timeout: 600_000 });

/** Waits until the screen, as a screen reader has it, holds this text. */
export const shows = (player, text) => player.locator("[role=log]", { hasText: text }).waitFor({ state: "attached" });
export const says = (player, text) => player.locator(".panel", { hasText: text }).waitFor();
export const button = (player, name) => player.getByRole("button", { name, exact: true });
