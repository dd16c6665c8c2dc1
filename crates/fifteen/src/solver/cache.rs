//! Keeps built tables on disk.
//!
//! A file is a line of text that names its format and layout, the tables, and their CRC-32 (low
//! byte first). One that differs in any way from what is expected is built afresh.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::PathBuf;

use super::{Layout, Tables};
use crate::Rules;

/// Raise this when an entry's place or meaning changes. It is in the file's name too, so that two
/// releases on one machine do not keep replacing each other's tables.
const VERSION: u32 = 1;

/// Where tables came from.
#[derive(Debug)]
pub enum Origin {
    Cached,
    Built,
    /// They were built, but the next run will have to build them again.
    NotSaved(io::Error),
}

/// A folder of tables.
#[derive(Clone, Debug)]
pub struct Cache {
    folder: PathBuf,
}

impl Cache {
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self {
            folder: folder.into(),
        }
    }

    /// The folder that `ZEDDY_CACHE_DIR` or `ZEDDY_HOME` names, or else zeddy's own in the user's cache folder.
    pub fn of_user() -> Self {
        let chosen = ["ZEDDY_CACHE_DIR", "ZEDDY_HOME"]
            .into_iter()
            .filter_map(std::env::var_os)
            .find(|folder| !folder.is_empty());
        let usual = || {
            Some(
                directories::ProjectDirs::from("", "", "zeddy")?
                    .cache_dir()
                    .to_owned(),
            )
        };
        let homeless = || std::env::temp_dir().join("zeddy");
        Self::new(
            chosen
                .map(PathBuf::from)
                .or_else(usual)
                .unwrap_or_else(homeless),
        )
    }

    pub fn path(&self, layout: Layout) -> PathBuf {
        self.folder
            .join(format!("fifteen-{}-v{VERSION}.tables", rules_name(layout)))
    }

    /// Reads the tables, or else builds and saves them. `progress` is called only while building,
    /// as by [`Tables::build`].
    pub fn tables(&self, layout: Layout, progress: impl FnMut(usize)) -> (Tables, Origin) {
        if let Some(tables) = self.read(layout) {
            return (tables, Origin::Cached);
        }
        let tables = Tables::build(layout, progress);
        let origin = self
            .write(&tables)
            .map_or_else(Origin::NotSaved, |()| Origin::Built);
        (tables, origin)
    }

    fn read(&self, layout: Layout) -> Option<Tables> {
        let mut file = File::open(self.path(layout)).ok()?;
        let mut take = |length| {
            let mut bytes = vec![0; length];
            file.read_exact(&mut bytes).ok().map(|()| bytes)
        };
        let expected = header(layout);
        take(expected.len()).filter(|header| header == expected.as_bytes())?;
        let costs = take(layout.entries())?;
        let intact = take(4)? == crc32fast::hash(&costs).to_le_bytes() && take(1).is_none();
        intact.then(|| Tables::from_costs(layout, costs))
    }

    fn write(&self, tables: &Tables) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
        file.write_all(header(tables.layout).as_bytes())?;
        file.write_all(&tables.costs)?;
        file.write_all(&crc32fast::hash(&tables.costs).to_le_bytes())?;
        file.persist(self.path(tables.layout))?;
        Ok(())
    }
}

fn rules_name(layout: Layout) -> &'static str {
    match layout.rules {
        Rules::Plain => "plain",
        Rules::Wrap => "wrap",
    }
}

fn header(layout: Layout) -> String {
    let Layout { size, groups, .. } = layout;
    format!(
        "zeddy fifteen tables {VERSION} {size}x{size} {} {groups:?}\n",
        rules_name(layout)
    )
}
