//! Keeping what many scenarios share, in bounded memory.

use std::sync::{Arc, Mutex, PoisonError};

use zeddy_session::Error;

const ENTRIES_KEPT: usize = 32;

pub(crate) struct Cache<K, V>(Mutex<Vec<(K, Arc<V>)>>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: PartialEq, V> Cache<K, V> {
    /// The lock is not held while making, so a slow file holds up no other thread.
    pub(crate) fn get(
        &self,
        key: K,
        make: impl FnOnce() -> Result<V, Error>,
    ) -> Result<Arc<V>, Error> {
        let entries = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, value)) = entries().iter().find(|entry| entry.0 == key) {
            return Ok(Arc::clone(value));
        }
        let value = Arc::new(make()?);
        let mut entries = entries();
        entries.truncate(ENTRIES_KEPT - 1);
        entries.insert(0, (key, Arc::clone(&value)));
        Ok(value)
    }
}
