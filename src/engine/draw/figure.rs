//! A figure for a paper.

use super::view::{Picture, outside};
use crate::engine::error::Error;
use crate::engine::handle::Engine;
use crate::engine::load::{Input, Loaded};
use crate::engine::wording::raise_exponents;
#[cfg(feature = "png")]
use crate::render::png;
use crate::render::{Figure, figure, svg, tikz};
use crate::source::{Diagnostic, Severity};

/// How far a default window goes each way from its middle.
const REACH: [i64; 2] = [32, 32];

/// The fewest pixels to a square at which a piece can be made out.
const LEAST_SCALE: f64 = 6.0;

#[derive(Clone, Copy, Debug)]
pub enum FigureFormat {
    Svg,
    #[cfg(feature = "png")]
    Png,
    Tikz,
}

impl Engine<'_> {
    /// The bytes of a file that holds the figure.
    pub fn figure(
        &self,
        input: &Input,
        picture: &Picture,
        format: FigureFormat,
    ) -> Result<Vec<u8>, Error> {
        let figure = self.lay_out(&self.load_position(input, picture.view.needs())?, picture)?;
        // Pieces stay legible in a large window, and a small one does not fill the screen.
        let scale = |pixels: f64| {
            let suited =
                (pixels / figure.width.max(figure.height)).clamp(LEAST_SCALE, pixels / 20.0);
            picture.scale.map_or(suited.round(), f64::from)
        };
        match format {
            FigureFormat::Tikz => Ok(tikz::write(&figure).into()),
            FigureFormat::Svg => Ok(svg::write(&figure, scale(900.0)).into()),
            #[cfg(feature = "png")]
            FigureFormat::Png => png::write(&figure, scale(1800.0)).ok_or(Error::TooManyPixels),
        }
    }

    fn lay_out(&self, loaded: &Loaded, picture: &Picture) -> Result<Figure, Error> {
        let (built, Picture { view, gadgets, caption, .. }) = (&loaded.construction, picture);
        let known = || built.placements.iter().map(|placement| &placement.gadget);
        if let Some(wanted) = gadgets.iter().flatten().find(|name| !known().any(|it| it == *name)) {
            let known = known().cloned().collect();
            return Err(Error::UnknownGadget { wanted: wanted.clone(), known });
        }
        let reached = self.play_until(loaded, &view.moment)?;
        let position = reached.as_ref().map_or(&built.position, |it| &it.position);
        let last = reached.as_ref().and_then(|it| it.last.as_ref());
        let mut shown = self.board_view(view, position, last, REACH)?;
        let wanted =
            |name: &str| gadgets.as_ref().is_none_or(|all| all.iter().any(|it| it == name));
        (shown
            .mark(&built.marks)
            .and(shown.outline(built, wanted))
            .and(shown.find_continuations(position)))
        .map_err(|_| Error::TooHardToList)?;
        let unmarked = view.window.is_none() && shown.continuations.is_empty();
        if let Some(sides) = outside(&shown.window, position).filter(|_| unmarked) {
            let message =
                format!("the figure shows the window {}; more lies {sides}", shown.window);
            self.remark(Diagnostic::new(Severity::Note, message));
        }
        let value = last.filter(|_| loaded.has_line());
        let value = value.map(|ply| format!(", value {}", raise_exponents(&ply.value.to_string())));
        let usual =
            format!("{} to move{}", shown.game.player(shown.turn), value.unwrap_or_default());
        Ok(figure(&shown, caption.as_ref().unwrap_or(&usual)))
    }
}
