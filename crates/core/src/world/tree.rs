use super::{Listing, Place};

/// The places, each listed before those within it. Positions count in that order.
#[derive(Debug)]
pub struct Tree {
    places: Listing<Place>,
    parents: Vec<Option<usize>>,
    children: Vec<Vec<usize>>,
}

impl Tree {
    pub(super) fn new(root: Place) -> Self {
        let (mut places, mut parents, mut children) =
            (Vec::new(), Vec::new(), Vec::<Vec<_>>::new());
        let mut waiting: Vec<(Place, Option<usize>)> = vec![(root, None)];
        while let Some((mut place, parent)) = waiting.pop() {
            let at = places.len();
            waiting.extend(place.children.drain(..).rev().map(|child| (child, Some(at))));
            if let Some(parent) = parent {
                children[parent].push(at);
            }
            places.push(place);
            parents.push(parent);
            children.push(Vec::new());
        }
        Self { places: Listing::new(places, |place| &place.id), parents, children }
    }

    pub fn parent(&self, at: usize) -> Option<usize> {
        self.parents[at]
    }

    pub fn children(&self, at: usize) -> &[usize] {
        &self.children[at]
    }

    pub fn neighbours(&self, at: usize) -> impl Iterator<Item = usize> {
        self.children[at].iter().copied().chain(self.parents[at])
    }

    /// The place itself, then each place that holds it, up to the root.
    pub fn lineage(&self, at: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(at), |&at| self.parents[at])
    }

    /// The places entered on the way, ending with `to`.
    pub(crate) fn path(&self, mut from: usize, mut to: usize) -> Vec<usize> {
        let (mut up, mut down) = (Vec::new(), Vec::new());
        // A parent is listed before its children, so the later one is never the common ancestor.
        while from != to {
            if from > to {
                from = self.parents[from].unwrap_or(0);
                up.push(from);
            } else {
                down.push(to);
                to = self.parents[to].unwrap_or(0);
            }
        }
        up.extend(down.into_iter().rev());
        up
    }

    /// Where the place is in `navigations.json`.
    pub(crate) fn pointer(&self, at: usize) -> String {
        let Some(parent) = self.parents[at] else { return "/root".into() };
        let nth = self.children[parent].partition_point(|&child| child < at);
        format!("{}/children/{nth}", self.pointer(parent))
    }
}

impl std::ops::Deref for Tree {
    type Target = Listing<Place>;

    fn deref(&self) -> &Listing<Place> {
        &self.places
    }
}
