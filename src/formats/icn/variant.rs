//! What the site takes from the name in a `Variant` tag, besides the pieces.

/// The code and the name of each variant for two players in the plane.
const VARIANTS: [(&str, &str); 23] = [
    ("Abundance", "Abundance"),
    ("Chess", "Chess"),
    ("Classical", "Classical"),
    ("Classical_Plus", "Classical+"),
    ("CoaIP", "Chess on an Infinite Plane"),
    ("CoaIP_HO", "Chess on an Infinite Plane - Huygens Option"),
    ("CoaIP_NO", "Chess on an Infinite Plane - Knightriders Option"),
    ("CoaIP_RO", "Chess on an Infinite Plane - Roses Option"),
    ("Confined_Classical", "Confined Classical"),
    ("Core", "Core"),
    ("Knighted_Chess", "Knighted Chess"),
    ("Knightline", "Knightline"),
    ("Obstocean", "Obstocean"),
    ("Omega", "Showcase: Omega"),
    ("Omega_Cubed", "Showcase: Omega^3"),
    ("Omega_Fourth", "Showcase: Omega^4"),
    ("Omega_Squared", "Showcase: Omega^2"),
    ("Palace", "Palace"),
    ("Pawn_Horde", "Pawn Horde"),
    ("Pawndard", "Pawndard"),
    ("Space", "Space"),
    ("Space_Classic", "Space Classic"),
    ("Standarch", "Standarch"),
];

pub enum Variant {
    /// The file says all that there is to say.
    Open,
    /// Unless the file gives a border, it is the box round the pieces.
    Boxed,
    /// Its pieces move in more than two dimensions.
    Multidimensional,
    Unknown,
}

impl Variant {
    pub fn named(name: &str) -> Self {
        match VARIANTS.iter().find(|it| name == it.0 || name == it.1) {
            Some(("Chess" | "Obstocean", _)) => Self::Boxed,
            Some(_) => Self::Open,
            None if ["5D", "4x4x4x4", "4×4×4×4"].iter().any(|it| name.contains(it)) => {
                Self::Multidimensional
            }
            None => Self::Unknown,
        }
    }
}
