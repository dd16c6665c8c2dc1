//! The disk, and the user's own folders on it.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::mpsc::channel;

use directories::{ProjectDirs, UserDirs};
use zeddy_player::{Claim, Host, Job};
use zeddy_session::files::Files;

#[derive(Clone, Debug)]
pub struct Store {
    files: Files,
    settings_folder: PathBuf,
    data_folder: PathBuf,
    save_folder: PathBuf,
}

impl Store {
    /// The platform's folders, or the one that ZEDDY_HOME names.
    pub fn of_user() -> Self {
        if let Some(folder) = std::env::var_os("ZEDDY_HOME").filter(|folder| !folder.is_empty()) {
            return Self::in_folder(folder.as_ref());
        }
        ProjectDirs::from("", "", "zeddy").map_or_else(
            || Self::in_folder(".zeddy".as_ref()),
            |folders| Self {
                files: Files::disk(),
                settings_folder: folders.config_dir().into(),
                data_folder: folders.data_dir().into(),
                save_folder: documents().join("zeddy"),
            },
        )
    }

    pub fn in_folder(folder: &Path) -> Self {
        Self {
            files: Files::disk(),
            settings_folder: folder.into(),
            data_folder: folder.into(),
            save_folder: folder.join("saved"),
        }
    }

    /// A file or folder among the data that is kept between runs.
    pub fn path(&self, name: &str) -> PathBuf {
        self.data_folder.join(name)
    }
}

impl Host for Store {
    fn files(&self) -> &Files {
        &self.files
    }

    fn settings_file(&self) -> PathBuf {
        self.settings_folder.join("settings.toml")
    }

    fn data_path(&self, name: &str) -> PathBuf {
        self.path(name)
    }

    fn save_folder(&self) -> PathBuf {
        self.save_folder.clone()
    }

    fn random_seed(&self) -> u16 {
        fastrand::u16(..)
    }

    fn resolve(&self, path: &Path) -> PathBuf {
        let in_home = || Some(std::env::home_dir()?.join(path.strip_prefix("~").ok()?));
        self.files.resolve(&in_home().unwrap_or(path.into()))
    }

    fn spawn(&self, job: Job) -> Option<Job> {
        // The job is sent after the thread has started, so it is not lost if that fails.
        let (sender, receiver) = channel::<Job>();
        let _ = std::thread::Builder::new().spawn(move || {
            for mut job in receiver {
                while job() {}
            }
        });
        sender.send(job).err().map(|unsent| unsent.0)
    }

    /// The lock is on an empty file of its own, since the real one is replaced at each write. The
    /// system lets go of it when the process ends, even by a crash.
    fn claim(&self, path: &Path) -> Option<Claim> {
        let folder = self.path("locks");
        let path = folder.join(path.with_extension("lock").file_name().unwrap_or_default());
        let file = fs::create_dir_all(&folder).and_then(|()| File::create(&path));
        // Where there are no locks, keeping the program matters more than keeping it apart.
        let is_taken = matches!(
            file.as_ref().map(File::try_lock),
            Ok(Err(TryLockError::WouldBlock))
        );
        (!is_taken).then(|| Box::new((RemovedOnDrop(path), file)) as Claim)
    }
}

struct RemovedOnDrop(PathBuf);

impl Drop for RemovedOnDrop {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
    }
}

/// The user's Documents folder, or else their home.
fn documents() -> PathBuf {
    let folder = |user: UserDirs| user.document_dir().unwrap_or(user.home_dir()).into();
    UserDirs::new().map(folder).unwrap_or_default()
}
