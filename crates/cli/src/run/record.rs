//! `zeddy run --record`: a session as a scenario for `zeddy test`.

use std::path::PathBuf;

use zeddy_scenario::ScenarioFile;
use zeddy_session::{Content, Outputs, Session};
use zeddy_session::{Error, ErrorKind};

#[derive(clap::Args)]
#[group(id = "record-options")]
pub(crate) struct Args {
    /// Write what was played as a scenario for `zeddy test`
    #[arg(long, value_name = "FILE.toml", help_heading = "At the end")]
    record: Option<PathBuf>,
}

impl Args {
    pub(crate) fn observe(
        &self,
        session: &mut Session,
        outputs: &mut Outputs,
    ) -> Result<(), Error> {
        let Some(path) = &self.record else {
            return Ok(());
        };
        if path != "-"
            && !path
                .extension()
                .is_some_and(|it| it.eq_ignore_ascii_case("toml"))
        {
            let message = format!(
                "--record {}: a scenario's name must end in .toml",
                path.display()
            );
            return Err(Error::new(ErrorKind::Argument, message));
        }
        let output = outputs.claim("--record", path, Content::Scenario)?;
        session.add_observer(ScenarioFile::new(output, &session.emulator)?);
        Ok(())
    }
}
