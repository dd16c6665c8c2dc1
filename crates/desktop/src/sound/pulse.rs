//! PulseAudio, and PipeWire, which speaks its protocol. No C library is needed to build or run.

use std::ffi::OsString;
use std::io::{BufReader, Read};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::Duration;

use pulseaudio::protocol::{self, Command, CommandReply, ProtocolError};

use super::feed::{Failure, Feed};

const SAMPLE_BYTES: u32 = 2;
const LATENCY_MS: u32 = 40;
/// A server that has not answered by now is taken to be absent.
const PATIENCE: Duration = Duration::from_secs(5);

/// Plays until the speaker is dropped.
pub(crate) fn play(feed: Feed) -> Result<(), Failure> {
    let path = socket_path(|name| std::env::var_os(name))
        .ok_or_else(|| Failure::Lasting("no PulseAudio or PipeWire server was found".into()))?;
    let lasting = |error| Failure::Lasting(format!("{}: {error}", path.display()));
    let socket = UnixStream::connect(&path).map_err(ProtocolError::from);
    let mut server = socket.and_then(Server::greet).map_err(lasting)?;
    let stream = server.ask(Command::CreatePlaybackStream(stream_of(feed.rate())));
    let played = server.play(&stream.map_err(lasting)?, feed);
    played.map_err(|_| Failure::DeviceLost)
}

/// The crate's own search looks in the wrong place under `PULSE_RUNTIME_PATH`, and gives up there.
fn socket_path(variable: impl Fn(&str) -> Option<OsString>) -> Option<PathBuf> {
    let named = variable("PULSE_SERVER").and_then(|name| name.into_string().ok());
    let named = named.map(|name| PathBuf::from(name.trim_start_matches("unix:")));
    let places = [
        ("PULSE_RUNTIME_PATH", "native"),
        ("XDG_RUNTIME_DIR", "pulse/native"),
    ];
    let mut usual = (places.into_iter())
        .filter_map(|(folder, socket)| Some(PathBuf::from(variable(folder)?).join(socket)));
    (named.filter(|path| path.is_absolute())).or_else(|| usual.find(|path| path.exists()))
}

struct Server {
    socket: BufReader<UnixStream>,
    version: u16,
}

impl Server {
    fn greet(socket: UnixStream) -> Result<Self, ProtocolError> {
        socket.set_read_timeout(Some(PATIENCE))?;
        let mut server = Self {
            socket: BufReader::new(socket),
            version: protocol::MAX_VERSION,
        };
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        let reply: protocol::AuthReply = server.ask(Command::Auth(protocol::AuthParams {
            version: server.version,
            supports_shm: false,
            supports_memfd: false,
            // A server that knows us by our user id still insists on the length.
            cookie: cookie.unwrap_or_else(|| vec![0; 256]),
        }))?;
        server.version = server.version.min(reply.version);
        let _: protocol::SetClientNameReply = server.ask(Command::SetClientName(named(
            protocol::Prop::ApplicationName,
        )))?;
        Ok(server)
    }

    fn ask<Reply: CommandReply>(&mut self, command: Command) -> Result<Reply, ProtocolError> {
        protocol::write_command_message(self.socket.get_mut(), 0, &command, self.version)?;
        Ok(protocol::read_reply_message(&mut self.socket, self.version)?.1)
    }

    fn play(
        mut self,
        stream: &protocol::CreatePlaybackStreamReply,
        mut feed: Feed,
    ) -> Result<(), ProtocolError> {
        let rate = feed.rate();
        // A suspended device asks for nothing, for any length of time.
        self.socket.get_ref().set_read_timeout(None)?;
        let (mut wanted, mut bytes) = (stream.requested_bytes, Vec::new());
        while !feed.is_abandoned() {
            if wanted >= SAMPLE_BYTES {
                bytes.clear();
                let count = (wanted / SAMPLE_BYTES).min(rate);
                bytes.extend(
                    feed.take(count as usize, rate)
                        .map(to_16_bits)
                        .flat_map(i16::to_le_bytes),
                );
                protocol::write_memblock(self.socket.get_mut(), stream.channel, &bytes, 0)?;
                wanted -= count * SAMPLE_BYTES;
            } else {
                wanted = self.next_request()?;
            }
        }
        Ok(())
    }

    /// The bytes that the next message asks for. Most other kinds are of no interest.
    fn next_request(&mut self) -> Result<u32, ProtocolError> {
        // Each is read whole, so that one which can't be parsed does not upset the next.
        let descriptor = protocol::read_descriptor(&mut self.socket)?;
        let mut message = Vec::new();
        (&mut self.socket)
            .take(descriptor.length.into())
            .read_to_end(&mut message)?;
        match Command::read_tag_prefixed(&mut message.as_slice(), self.version) {
            Ok((_, Command::Request(request))) => Ok(request.length),
            Ok((_, Command::PlaybackStreamKilled(_))) => {
                Err(std::io::Error::other("the server ended the stream").into())
            }
            _ => Ok(0),
        }
    }
}

fn stream_of(rate: u32) -> protocol::PlaybackStreamParams {
    let latency_bytes = rate * LATENCY_MS / 1000 * SAMPLE_BYTES;
    protocol::PlaybackStreamParams {
        sample_spec: protocol::SampleSpec {
            format: protocol::SampleFormat::S16Le,
            channels: 1,
            sample_rate: rate,
        },
        channel_map: protocol::ChannelMap::mono(),
        buffer_attr: protocol::stream::BufferAttr {
            target_length: latency_bytes,
            minimum_request_length: latency_bytes / 4,
            ..Default::default()
        },
        props: named(protocol::Prop::MediaName),
        flags: protocol::stream::StreamFlags {
            adjust_latency: true,
            ..Default::default()
        },
        ..Default::default()
    }
}

fn named(property: protocol::Prop) -> protocol::Props {
    let mut properties = protocol::Props::new();
    properties.set(property, c"zeddy");
    properties
}

fn to_16_bits(sample: f32) -> i16 {
    (sample * f32::from(i16::MAX)).round() as i16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_socket_is_found_where_the_server_makes_it() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path();
        std::fs::create_dir(root.join("pulse")).unwrap();
        std::fs::write(root.join("pulse/native"), "").unwrap();
        let find = |variables: &[(&str, PathBuf)]| {
            socket_path(|name| Some(variables.iter().find(|it| it.0 == name)?.1.clone().into()))
        };
        let (usual, socket) = (("XDG_RUNTIME_DIR", root.into()), root.join("pulse/native"));
        for variables in [
            &[("PULSE_RUNTIME_PATH", root.join("pulse"))][..],
            &[("PULSE_RUNTIME_PATH", root.join("gone")), usual.clone()],
            &[("PULSE_SERVER", format!("unix:{}", socket.display()).into())],
            std::slice::from_ref(&usual),
        ] {
            assert_eq!(find(variables), Some(socket.clone()), "{variables:?}");
        }
        assert_eq!(find(&[("XDG_RUNTIME_DIR", root.join("gone"))]), None);
    }
}
