//! The definition of a fairy piece.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use crate::board::Fairy;
use crate::syntax::checked_piece;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `name`, `letter`, and `leaps` or `rides`")]
pub struct FairyJson {
    name: String,
    letter: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    leaps: Vec<[i64; 2]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rides: Vec<[i64; 2]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    prime_rides: Vec<[i64; 2]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    circles: Vec<[i64; 2]>,
    #[serde(default, skip_serializing_if = "Not::not")]
    royal: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    picture: Vec<String>,
}

impl FairyJson {
    pub fn new(fairy: Fairy) -> Self {
        let Fairy { name, letter, picture, leaps, rides, prime_rides, circles, royal } = fairy;
        Self { name, letter, leaps, rides, prime_rides, circles, royal, picture }
    }

    pub fn checked(self) -> Result<Fairy, String> {
        let Self { name, letter, leaps, rides, prime_rides, circles, royal, picture } = self;
        checked_piece(Fairy { name, letter, picture, leaps, rides, prime_rides, circles, royal })
    }
}
