//! Lists from which all that is not needed has been left out.

use std::convert::Infallible;

/// Takes out each item, the last first, and puts it back if it is needed beside the rest.
pub fn prune<T>(items: &mut Vec<T>, mut is_needed: impl FnMut(&[T], &T) -> bool) {
    let Ok(()) = try_prune(items, |rest, item| Ok::<_, Infallible>(is_needed(rest, item)));
}

pub fn try_prune<T, E>(
    items: &mut Vec<T>,
    mut is_needed: impl FnMut(&[T], &T) -> Result<bool, E>,
) -> Result<(), E> {
    for at in (0..items.len()).rev() {
        let item = items.remove(at);
        if is_needed(items, &item)? {
            items.insert(at, item);
        }
    }
    Ok(())
}
