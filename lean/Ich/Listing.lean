import Ich.Refine
/-! The rule for "every move". -/

namespace Ich.Case
open Formula
variable [Army]

def knowsGap (C : Case) (gap : Form × Nat) : Bool := C.knows gap.1 && 0 < gap.2

/-- That the square `j` steps on may be empty, if it is on the way. -/
def mayPass (C : Case) (g : Gait) (source : Point) (length j : Form) : Formula :=
  le j (.const 0) ⋎ le length j ⋎ C.pattern.may (source.along g j) (.only .empty)

/-- That a move is possible. New variables name the gaps. -/
def possible (C : Case) (g : Gait) (attack : Bool) (source : Point) (length : Form) (gaps : List (Form × Nat)) : Formula :=
  let passes : (Form × Nat) × Nat → Formula := fun ((t, m), i) =>
    if m = 1 then C.mayPass g source length t
    else ofGuard (quotientGuard (C.next + i) t m) ⋏ C.mayPass g source length (.var (C.next + i))
  C.pattern.may source (.only (.piece g.side g.role)) ⋏
  C.pattern.may (source.along g length) (.of (g.ends attack)) ⋏
  g.hasLength length ⋏
  (if g.slides then C.mayPass g source length (.const 1) ⋏ all passes gaps.zipIdx else tt)

/-- That the move which the new variables name is in a case of a listing. -/
def isListed (C : Case) (it : Listed π) : Formula :=
  eq (.var C.next) it.source.x ⋏ eq (.var (C.next + 1)) it.source.y ⋏ eq (.var (C.next + 2)) it.length ⋏
  ofGuard it.guard

/-- Whether the move is the defender's, and stays in the window. A new variable names a square on the way. -/
def isInside (C : Case) (f : Fight) (g : Gait) (source : Point) (length : Form) : Bool :=
  let j := Form.var C.next
  f.turn == C.turn && f.table.attacker.other == C.turn &&
  C.facts.refute (le (.const 0) j ⋏ le j length ⋏ (f.contains (source.along g j)).not)

/-- Makes the move of a case of a listing and hands the proof to `check`, unless the move is blocked. -/
def makeMove (g : Gait) (source : Point) (length : Form) (check : Case → Proof → Bool) (C : Case) : Proof → Bool
  | .blocked gaps => C.facts.refute (C.possible g false source length (gaps.filter C.knowsGap))
  | .inside proof =>
    C.fight.any fun f => C.isInside f g source length && check ((C.played g source length).withFight (some f.passed)) proof
  | proof => check (C.after g source length) proof

/-- Whether the cases cover each move by the gait, and each is proved. An attack has no case. -/
def covers (C : Case) (g : Gait) (attack : Bool) (gaps : List (Form × Nat)) (cases : List (Listed Proof))
    (check : Case → Proof → Bool) : Bool :=
  let named := C.withVariables 3
  gaps.all named.knowsGap &&
  C.facts.refute (named.possible g attack (.named C.next) (.var (C.next + 2)) gaps ⋏ (any C.isListed cases).not) &&
  cases.all fun it =>
    !attack && named.knowsGuard it.guard && named.knowsMove it.source it.length &&
    refine System.fuel false (makeMove g it.source it.length check) (named.assume it.guard) it.proof

/-- The same for all the gaits of the side to move. -/
def everyMove (C : Case) (attack : Bool) (listings : List (Listing Proof)) (check : Case → Proof → Bool) : Bool :=
  (C.turn.gaits attack).all fun g =>
    match listings.find? fun it => it.role == g.role && it.step == g.step with
    | some listing => C.covers g attack listing.gaps listing.cases check
    | none => C.covers g attack [] [] check

end Ich.Case
