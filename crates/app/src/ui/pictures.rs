//! Rendered pictures. Drawing only reads them: a frame notes those that it lacks, and is drawn
//! again once they are rendered.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Cell;

/// A hash of all that decides how a picture looks, and its cells row by row.
pub type Rendered = (u64, Arc<[Cell]>);
pub type Renderer = Box<dyn FnOnce() -> Vec<Cell> + Send>;

/// The pictures that a frame uses, each with the way to render it if it was lacking.
pub type Wanted = Vec<(u64, Option<Renderer>)>;

/// The pictures that were shown most recently, by any app that shares it.
#[derive(Debug)]
pub struct PictureCache {
    most_cells: usize,
    kept: Mutex<Kept>,
}

#[derive(Debug, Default)]
struct Kept {
    /// Each with the number of its last use.
    pictures: HashMap<u64, (u64, Arc<[Cell]>)>,
    by_last_use: BTreeMap<u64, u64>,
    uses: u64,
    cells: usize,
}

impl Kept {
    fn remove(&mut self, key: u64) {
        if let Some((last_use, cells)) = self.pictures.remove(&key) {
            self.by_last_use.remove(&last_use);
            self.cells -= cells.len() + 1;
        }
    }

    fn add(&mut self, key: u64, cells: Arc<[Cell]>) {
        self.remove(key);
        (self.uses, self.cells) = (self.uses + 1, self.cells + cells.len() + 1);
        self.by_last_use.insert(self.uses, key);
        self.pictures.insert(key, (self.uses, cells));
    }
}

impl Default for PictureCache {
    /// Enough for one player.
    fn default() -> Self {
        Self::new(256 << 10)
    }
}

impl PictureCache {
    pub fn new(bytes: usize) -> Self {
        Self { most_cells: bytes / size_of::<Cell>(), kept: Mutex::default() }
    }

    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn get_or_render(&self, key: u64, render: Renderer) -> Arc<[Cell]> {
        let found = self.kept().pictures.get(&key).map(|(_, cells)| cells.clone());
        // Rendered without the lock, so that no other app waits for it.
        let cells = found.unwrap_or_else(|| render().into());
        let mut kept = self.kept();
        kept.add(key, cells.clone());
        while kept.cells > self.most_cells
            && let Some((_, &oldest)) = kept.by_last_use.first_key_value()
        {
            kept.remove(oldest);
        }
        cells
    }
}

/// The pictures of one app's latest frame.
#[derive(Default)]
pub struct Pictures {
    cache: Arc<PictureCache>,
    shown: Vec<Rendered>,
    /// While it is, a frame does without the pictures that it lacks.
    pub is_hurried: bool,
}

impl Pictures {
    pub fn new(cache: Arc<PictureCache>) -> Self {
        Self { cache, shown: Vec::new(), is_hurried: false }
    }

    pub fn shown(&self) -> &[Rendered] {
        &self.shown
    }

    /// Calls `draw`, and once more if it lacked a picture.
    pub fn drawing<T>(&mut self, mut draw: impl FnMut(&[Rendered]) -> (T, Wanted)) -> T {
        let (drawn, wanted) = draw(&self.shown);
        if self.is_hurried || wanted.iter().all(|(_, lacking)| lacking.is_none()) {
            return drawn;
        }
        self.shown.retain(|shown| wanted.iter().any(|(key, _)| *key == shown.0));
        for (key, render) in wanted {
            if let Some(render) = render {
                self.shown.push((key, self.cache.get_or_render(key, render)));
            }
        }
        draw(&self.shown).0
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    #[test]
    fn apps_that_share_a_cache_render_a_picture_once_until_it_is_pushed_out() {
        let cache = Arc::new(PictureCache::new(25 * size_of::<Cell>()));
        let renders = Arc::new(AtomicUsize::new(0));
        let renders_after = |key: u64| {
            let is_shown = Pictures::new(cache.clone()).drawing(|shown| {
                let renders = renders.clone();
                let render = move || {
                    renders.fetch_add(1, Ordering::Relaxed);
                    vec![Cell::blank(Default::default()); 10]
                };
                (!shown.is_empty(), vec![(key, Some(Box::new(render) as Renderer))])
            });
            assert!(is_shown);
            renders.load(Ordering::Relaxed)
        };
        assert_eq!([1, 1, 2, 1, 3, 1, 2].map(renders_after), [1, 1, 2, 2, 3, 3, 4]);
    }
}
