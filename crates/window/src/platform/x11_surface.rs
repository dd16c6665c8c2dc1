//! Showing the parts of an X11 window that have changed.
//!
//! A new picture in full HD is 6 MB. A local server reads it from shared memory, which takes one copy
//! where the connection takes three.

use std::fs::File;

use memmap2::MmapMut;
use x11rb::connection::Connection;
use x11rb::protocol::shm::{ConnectionExt as _, SegWrapper};
use x11rb::protocol::xproto::{ConnectionExt, GcontextWrapper, ImageFormat, ImageOrder};
use x11rb::rust_connection::RustConnection;

use crate::ui::Rect;

type Server = &'static RustConnection;

const DEPTH: u8 = 24;
/// Under the largest request that every server takes.
const PIXELS_PER_REQUEST: i32 = 60_000;

pub(super) struct Surface {
    server: Server,
    window: u32,
    context: GcontextWrapper<Server>,
    /// `None` if the server shares no memory with us, as over ssh.
    shared: Option<SharedPixels>,
}

impl Surface {
    /// `None` if the server lays out its pixels in another way than we do.
    pub(super) fn of(server: Server, window: u32) -> Option<Self> {
        let is_low_byte_first = server.setup().image_byte_order == ImageOrder::LSB_FIRST;
        let depth = server.get_geometry(window).ok()?.reply().ok()?.depth;
        if depth != DEPTH || is_low_byte_first != cfg!(target_endian = "little") {
            return None;
        }
        Some(Self {
            server,
            window,
            context: GcontextWrapper::create_gc(server, window, &Default::default()).ok()?,
            shared: SharedPixels::new(server, 1),
        })
    }

    pub(super) fn show(&mut self, pixels: &[u32], width: usize, parts: &[Rect]) -> Option<()> {
        // Once this is answered, the server has finished reading the last picture.
        self.server.get_input_focus().ok()?.reply().ok()?;
        if (self.shared.as_ref()).is_some_and(|it| it.memory.len() < size_of_val(pixels)) {
            self.shared = SharedPixels::new(self.server, pixels.len());
        }
        for &part in parts.iter().filter(|part| part.width > 0) {
            self.share(pixels, width, part)
                .or_else(|| self.send(pixels, width, part))?;
        }
        self.server.flush().ok()
    }

    fn share(&mut self, pixels: &[u32], width: usize, part: Rect) -> Option<()> {
        let shared = self.shared.as_mut()?;
        let copy: &mut [u32] = bytemuck::cast_slice_mut(&mut shared.memory);
        for row in rows(part, width) {
            copy[row.clone()].copy_from_slice(&pixels[row]);
        }
        let request = self.server.shm_put_image(
            self.window,
            self.context.gcontext(),
            width as u16,
            (pixels.len() / width) as u16,
            part.x as u16,
            part.y as u16,
            part.width as u16,
            part.height as u16,
            part.x as i16,
            part.y as i16,
            DEPTH,
            ImageFormat::Z_PIXMAP.into(),
            false,
            shared.segment.seg(),
            0,
        );
        request.ok().map(drop)
    }

    fn send(&self, pixels: &[u32], width: usize, part: Rect) -> Option<()> {
        let (mut bytes, band) = (Vec::new(), (PIXELS_PER_REQUEST / part.width).max(1));
        for y in (part.y..part.bottom()).step_by(band as usize) {
            let band = Rect::new(part.x, y, part.width, band).within(part);
            bytes.clear();
            for row in rows(band, width) {
                bytes.extend_from_slice(bytemuck::cast_slice(&pixels[row]));
            }
            let request = self.server.put_image(
                ImageFormat::Z_PIXMAP,
                self.window,
                self.context.gcontext(),
                band.width as u16,
                band.height as u16,
                band.x as i16,
                band.y as i16,
                0,
                DEPTH,
                &bytes,
            );
            request.ok()?;
        }
        Some(())
    }
}

/// Where each row of `part` lies among pixels that are `width` to a row.
fn rows(part: Rect, width: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
    (part.y..part.bottom()).map(move |y| {
        let start = y as usize * width + part.x as usize;
        start..start + part.width as usize
    })
}

struct SharedPixels {
    memory: MmapMut,
    segment: SegWrapper<Server>,
}

impl SharedPixels {
    #[allow(unsafe_code, reason = "no safe call maps a file")]
    fn new(server: Server, pixels: usize) -> Option<Self> {
        let file = memory_file()?;
        file.set_len((pixels * size_of::<u32>()) as u64).ok()?;
        // SAFETY: the file has no name, and the server, which alone is given it, only reads it.
        let memory = unsafe { MmapMut::map_mut(&file) }.ok()?;
        let (segment, request) = SegWrapper::attach_fd_and_get_cookie(server, file, true).ok()?;
        request.check().ok()?;
        Some(Self { memory, segment })
    }
}

#[cfg(any(target_os = "linux", target_os = "freebsd"))]
fn memory_file() -> Option<File> {
    let file = rustix::fs::memfd_create("zeddy", rustix::fs::MemfdFlags::CLOEXEC);
    file.ok().map(File::from)
}

#[cfg(not(any(target_os = "linux", target_os = "freebsd")))]
fn memory_file() -> Option<File> {
    None
}
