//! `zeddy dap`: from an editor's launch request to the arguments of `zeddy debug`.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::status::{Status, notice_of};
use anyhow::{Context, bail};
use clap::{CommandFactory, Parser};
use serde_json::Value;
use zeddy_dap::{Adapter, Client, TapeListings, as_launch_key};
use zeddy_debug::Debugger;
use zeddy_session::settings::{self, SettingKey};
use zeddy_session::{Notice, Session};

use super::{Args, FrontEnd};

/// What a launch has that is for the adapter or the editor, and is no option of `zeddy run`.
const OTHER_KEYS: &str = "stopOnEntry noDebug cwd type request name preLaunchTask postDebugTask \
    presentation internalConsoleOptions debugServer windows osx linux";

#[derive(Parser)]
#[command(name = "zeddy", no_binary_name = true)]
struct Launch {
    #[command(flatten)]
    args: Args,
}

pub(crate) fn run() -> anyhow::Result<Status> {
    let mut client = Client::connect(io::stdin(), io::stdout());
    let listings = zeddy_desktop::Store::of_user().path("listings");
    let listings = TapeListings(std::path::absolute(&listings).unwrap_or(listings));
    while let Some(mut request) = client.await_launch() {
        launch_tape_for_its_listing(&mut request.arguments, &listings);
        let launched =
            arguments(&request.arguments, &mut |text| client.say(text)).and_then(|args| {
                let parts = args.start(as_launch_key, &mut |text| client.say(text))?;
                Ok((args, parts))
            });
        match launched {
            Ok((args, (mut started, debugger))) => {
                let stop = crate::signals::catch();
                started.session.stop = stop.clone();
                let mut adapter = Adapter::new(client, &request, debugger, listings);
                let status =
                    super::drive(started, &args.run, &mut adapter).unwrap_or_else(|error| {
                        adapter.say(notice_of(&error));
                        Status::Failure
                    });
                adapter.finish(status as u8, || stop.cause().is_some());
                return Ok(stop
                    .cause()
                    .map_or(Status::Success, |_| Status::Interrupted));
            }
            Err(error) => client.respond(&request, Err(notice_of(&error).worded(as_launch_key))),
        }
    }
    Ok(Status::Success)
}

/// F5 is often pressed while a tape's listing is the open file.
fn launch_tape_for_its_listing(launch: &mut Value, listings: &TapeListings) {
    let listing = PathBuf::from(launch["program"].as_str().unwrap_or_default());
    let Some(tape) = listings.tape_of(&listing) else {
        return;
    };
    if launch["cwd"].as_str().map(Path::new) == listing.parent() {
        let folder = Path::new(&tape).parent().filter(|it| it.is_absolute());
        launch["cwd"] = folder.and_then(Path::to_str).into();
    }
    launch["program"] = tape.into();
}

/// `"saveDir": "out"` is `--save-dir=out`, and a list repeats its option.
pub(crate) fn arguments(launch: &Value, say: &mut dyn FnMut(&str)) -> anyhow::Result<Args> {
    if launch["program"].is_null() && launch["state"].is_null() {
        bail!("the launch needs `program`: a tape, a listing or a built-in name");
    }
    if let Some(folder) = launch["cwd"].as_str().map(PathBuf::from) {
        std::env::set_current_dir(&folder).with_context(|| folder.display().to_string())?;
    }
    let (command, mut words, mut last_words) =
        (Launch::command(), Vec::new(), vec!["--".to_owned()]);
    for (key, value) in launch.as_object().into_iter().flatten() {
        let simple = |name: &str| name.replace(['-', '_'], "").to_lowercase();
        let is_named = |option: &&clap::Arg| {
            option.get_long().is_some_and(|long| {
                [long, option.get_id().as_str()]
                    .map(simple)
                    .contains(&simple(key))
            })
        };
        let option = command.get_arguments().find(is_named);
        let is_switch = SettingKey::named(
            settings::FrontEnd::Flags,
            option.and_then(clap::Arg::get_long).unwrap_or_default(),
        )
        .is_some_and(|setting| setting.row().form.is_switch());
        for value in value
            .as_array()
            .map_or(std::slice::from_ref(value), Vec::as_slice)
        {
            let text = value.as_str().map_or_else(|| value.to_string(), Into::into);
            let flag = format!(
                "--{}",
                option.and_then(clap::Arg::get_long).unwrap_or_default()
            );
            match (&**key, value) {
                (_, Value::Null) => {}
                ("program", _) => last_words.push(text),
                ("args", _) => words.push(text),
                _ if key.starts_with("__") || OTHER_KEYS.split(' ').any(|it| it == key) => {}
                _ if option.is_none() => say(&format!(
                    "`{key}` is no option of zeddy's, and is passed over"
                )),
                (_, Value::Bool(true)) => words.push(flag),
                (_, Value::Bool(false)) if !is_switch => {}
                _ => words.push(format!("{flag}={text}")),
            }
        }
    }
    match Launch::try_parse_from(words.into_iter().chain(last_words)) {
        Ok(Launch { args }) => Ok(args),
        Err(error) => {
            let message = error.to_string();
            bail!(
                "{}",
                message
                    .split("\n\n")
                    .next()
                    .unwrap_or_default()
                    .trim_start_matches("error: ")
            )
        }
    }
}

impl FrontEnd for Adapter {
    const PAUSED: &str = "Paused by the debugger: continue in the editor.";

    fn debugger(&mut self) -> &mut Debugger {
        &mut self.console.debugger
    }

    fn serve(&mut self, session: &mut Session, wait: Duration) -> io::Result<bool> {
        Ok(Adapter::serve(self, session, wait))
    }

    fn say(&mut self, notice: Notice) {
        self.client.say(&notice.worded(as_launch_key));
    }
}
