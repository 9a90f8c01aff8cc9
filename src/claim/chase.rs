//! A position with a background, as the rule for a chase takes it.

use std::sync::Arc;

use super::Fault;
use crate::kernel::chase::Chase;
use crate::ordinal::Ordinal;

#[derive(Clone, Debug)]
pub struct ChaseSetting {
    pub chase: Arc<Chase>,
    /// The ordinal that its recursion starts from, or 0.
    pub rank: Ordinal,
    /// Why the chase is not all of the position, if it is not.
    pub obstacle: Option<Fault>,
}
