//! The jobs of the command line that the page offers. Each gives the text that the command prints.

use serde::{Deserialize, Serialize};

use super::host::Hosted;
use super::request::Spelt;
use super::{Reply, reply};
use crate::board::{Side, Square, Window};
use crate::engine::{
    self, Crop, Engine, Error, FightRules, FigureFormat, Input, Moment, Picture, PositionFormat,
    View,
};
use crate::solve::fight::Goal;

/// The states that a fight may generate.
const FIGHT_STEPS: u64 = 5_000_000;

#[derive(Deserialize)]
#[serde(tag = "question", rename_all = "lowercase")]
pub enum Question {
    Solve {
        for_white: bool,
        depth: u32,
        seconds: f64,
    },
    Reach {
        from: Spelt<Square>,
        to: Spelt<Square>,
    },
    /// With no piece to take, the goal is mate.
    Fight {
        for_white: bool,
        window: Spelt<Window>,
        capture: Option<Spelt<Square>>,
    },
    Export {
        format: Format,
        window: Option<Spelt<Window>>,
    },
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Json,
    Icn,
    Svg,
    Tikz,
}

#[derive(Serialize)]
struct Answer {
    text: String,
    /// The mate, route or play that it found.
    moves: Vec<String>,
    warnings: Vec<String>,
}

pub fn answer(engine: &Engine, input: &Input, question: Question, host: &Hosted) -> Reply {
    let now = &Moment::default();
    let side = |is_white: bool| if is_white { Side::White } else { Side::Black };
    let (text, moves) = match question {
        Question::Solve { for_white, depth, seconds } => {
            let end = host.host.milliseconds() + 1000.0 * seconds;
            let watcher = |_| host.host.milliseconds() < end;
            let question = engine::Question { winner: side(for_white), depth, takes_first: false };
            let solved = engine.problem(input, now, question)?.solve(&watcher)?;
            (solved.text()?, solved.report().line)
        }
        Question::Reach { from, to } => {
            let journey = engine.reach(input, now, &from.0, &to.0)?;
            (journey.text(), journey.report().route)
        }
        Question::Fight { for_white, window, capture } => {
            let goal = capture.map_or(Goal::Mate, |square| Goal::Capture(square.0));
            let rules = FightRules {
                window: window.0,
                attacker: side(for_white),
                goal,
                max_steps: FIGHT_STEPS,
            };
            let fought = engine.fight(input, now, &rules, false)?;
            (fought.text(), fought.report().play)
        }
        Question::Export { format, window } => {
            (export(engine, input, format, window.map(|it| it.0))?, Vec::new())
        }
    };
    reply(Answer { text, moves, warnings: host.warnings() })
}

/// A picture shows the window. JSON and ICN are cut to it only if they cannot hold the whole position.
fn export(
    engine: &Engine,
    input: &Input,
    format: Format,
    window: Option<Window>,
) -> Result<String, Error> {
    let compiled = |format| {
        let cut = |window| {
            engine.compile(input, &Moment::default(), &Crop { window, wall: false }, format)
        };
        match cut(None) {
            Err(Error::InfiniteIcn | Error::NotUnfolded { .. }) => cut(window.clone()),
            whole => whole,
        }
    };
    let view = View { window: window.clone(), ..View::default() };
    let drawn = |format| {
        let bytes = engine.figure(input, &Picture { view, ..Picture::default() }, format)?;
        Ok(String::from_utf8_lossy(&bytes).into())
    };
    match format {
        Format::Json => compiled(PositionFormat::Json),
        Format::Icn => compiled(PositionFormat::Icn),
        Format::Svg => drawn(FigureFormat::Svg),
        Format::Tikz => drawn(FigureFormat::Tikz),
    }
}
