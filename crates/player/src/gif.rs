//! A GIF of what is shown, in real time.

use std::path::PathBuf;

use zeddy_session::{Gif, Output};

use crate::host::Host;

#[derive(Default)]
pub struct GifRecording {
    pub gif: Gif,
    path: PathBuf,
    /// One that the command line asked for writes itself, perhaps to standard output.
    output: Option<Output>,
}

impl GifRecording {
    pub fn new(path: PathBuf) -> Self {
        Self {
            path,
            ..Self::default()
        }
    }

    pub fn for_output(output: Output) -> Self {
        Self {
            path: output.path().into(),
            output: Some(output),
            ..Self::default()
        }
    }

    pub fn finish(self, host: &dyn Host) -> Result<String, String> {
        let bytes = self.gif.finish();
        match self.output {
            Some(output) => output.write(&bytes).map_err(|error| error.to_string())?,
            None => host
                .files()
                .store(&self.path, &bytes)
                .map_err(|error| error.to_string())?,
        }
        Ok(format!("Saved {}", self.path.display()))
    }
}
