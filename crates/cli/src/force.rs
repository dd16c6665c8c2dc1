//! `--force`, which every command that writes a file has.

use zeddy_session::Outputs;
use zeddy_session::files::Files;

#[derive(clap::Args)]
pub(crate) struct Force {
    /// Let an output replace a file of another kind, but never one that is being read
    #[arg(long)]
    force: bool,
}

impl Force {
    /// Where a command claims the files that it is to write.
    pub(crate) fn outputs(&self) -> Outputs {
        let disk = Files::disk();
        // The shell may have given a file as standard input.
        disk.note_read("/dev/stdin".as_ref());
        Outputs::new(disk, self.force)
    }
}
