import Ich.Parse
import Ich.Sound.Induction
/-! From a proof file to a theorem about a board that a person can read.

A `Claim` repeats the theorem as data, symbol for symbol, so that `rfl` shows the two to be the same. The
checker then shows that the claim is an instance of the file's conclusions. -/

namespace Ich
open Formula
variable [Army]
set_option linter.unusedSectionVars false

inductive Term
  | num (n : Int)
  | var (v : Nat)
  | neg (a : Term)
  | add (a b : Term)
  | sub (a b : Term)
  | mul (k : Int) (a : Term)

namespace Term

def eval (ρ : Valuation) : Term → Int
  | num n => n
  | var v => ρ v
  | neg a => -a.eval ρ
  | add a b => a.eval ρ + b.eval ρ
  | sub a b => a.eval ρ - b.eval ρ
  | mul k a => k * a.eval ρ

def form : Term → Form
  | num n => .const n
  | var v => .var v
  | neg a => a.form.scale (-1)
  | add a b => .addMul 1 a.form b.form
  | sub a b => a.form - b.form
  | mul k a => a.form.scale k

@[simp] theorem eval_form (ρ) (t : Term) : t.form.eval ρ = t.eval ρ := by induction t <;> simp [form, eval, *]

end Term

inductive Condition
  | true
  | le (a b : Term)
  | eq (a b : Term)
  | ne (a b : Term)
  | dvd (m : Int) (a : Term)
  | notDvd (m : Int) (a : Term)
  | and (a b : Condition)

namespace Condition

def Holds (ρ : Valuation) : Condition → Prop
  | true => True
  | le a b => a.eval ρ ≤ b.eval ρ
  | eq a b => a.eval ρ = b.eval ρ
  | ne a b => a.eval ρ ≠ b.eval ρ
  | dvd m a => m ∣ a.eval ρ
  | notDvd m a => ¬ m ∣ a.eval ρ
  | and a b => a.Holds ρ ∧ b.Holds ρ

def guard : Condition → Guard
  | true => []
  | le a b => [⟨.nonneg, b.form - a.form⟩]
  | eq a b => [⟨.multiple 0, a.form - b.form⟩]
  | ne a b => [⟨.notMultiple 0, a.form - b.form⟩]
  | dvd m a => [⟨.multiple m.natAbs, a.form⟩]
  | notDvd m a => [⟨.notMultiple m.natAbs, a.form⟩]
  | and a b => a.guard ++ b.guard

@[simp] theorem holds_guard (ρ) (c : Condition) : c.guard.Holds ρ ↔ c.Holds ρ := by
  induction c <;> simp [guard, Holds, Int.sub_eq_zero, Int.natAbs_dvd, *]

end Condition

/-- What a theorem says of the value. Its coefficients are written from the highest down. -/
inductive Verdict
  | value (v : List Term)
  | atMost (v : List Term)
  | atLeast (v : List Term)
  | between (low high : List Term)
  | noValue

def Verdict.Holds (ρ : Valuation) (s : Side) (b : Board) : Verdict → Prop :=
  let ordinal (v : List Term) := Ordinal.polynomial (v.map (·.eval ρ))
  fun
  | value v => HasValue s b (ordinal v)
  | atMost v => AtMost s b (ordinal v)
  | atLeast v => AtLeast s b (ordinal v)
  | between low high => AtLeast s b (ordinal low) ∧ AtMost s b (ordinal high)
  | noValue => ¬ Wins s b

/-- Its variables are numbered as in a statement. -/
structure Claim where
  parameters : Nat
  given : Condition
  entries : List (Cell × Condition)
  turn : Side
  verdict : Verdict

def Valuation.ofArguments (arguments : List Int) : Valuation := fun v => (0 :: 0 :: 0 :: arguments).getD v 0

def Bound.ofTerms (v : List Term) : Bound := (v.map (·.form)).reverse

theorem Bound.ordinal_ofTerms {v : List Term} (short : v.length ≤ Coefficients.width) (ρ) :
    ((ofTerms v).eval ρ).ordinal = .polynomial (v.map (·.eval ρ)) := by
  rw [← Coefficients.ordinal_eq_polynomial (by simpa using short)]
  congr 1
  funext i
  simp only [eval, coefficient, ofTerms, ← List.map_reverse, List.getD_eq_getElem?_getD, List.getElem?_map]
  cases v.reverse[i]? <;> simp

namespace Claim

def statement (claim : Claim) (goal : Goal Bound) : Statement where
  parameters := claim.parameters
  guard := claim.given.guard
  pattern := claim.entries.map fun (cell, condition) => [⟨condition.guard, .only cell, true⟩]
  turn := claim.turn
  goal

/-- Whether a conclusion of the file gives the goal, for each board of the claim. -/
def follows (claim : Claim) (file : ProofFile) (goal : Goal Bound) : Bool :=
  let C := (claim.statement goal).start
  let arguments := variablesFrom firstParameter claim.parameters
  (claim.statement goal).isWellFormed && file.conclusions.any fun j => file.statements[j]?.any fun (S, _) =>
    (match goal, S.goal with
      | .legal, .legal => true
      | _, _ => C.facts.refute ((S.goal.instantiate arguments).fallsShort goal)) &&
    C.isInstance S arguments

def isOrdinal (claim : Claim) (v : List Term) : Bool :=
  v.length ≤ Coefficients.width && (Facts.assume {} claim.given.guard).refute (Bound.ofTerms v).hasNegative

def checkFile (claim : Claim) (file : ProofFile) : Bool :=
  let atMost v := claim.isOrdinal v && claim.follows file (.atMost (.ofTerms v))
  let atLeast v := claim.isOrdinal v && claim.follows file (.atLeast (.ofTerms v))
  file.check && claim.follows file .legal &&
  match claim.verdict with
  | .value v => atMost v && atLeast v
  | .atMost v => atMost v
  | .atLeast v => atLeast v
  | .between low high => atLeast low && atMost high
  | .noValue => claim.follows file .noValue

/-- Whether the text is a proof file that proves the claim. -/
def check (claim : Claim) (text : String) : Bool := (ProofFile.parse text).any claim.checkFile

variable {claim : Claim} {file : ProofFile} {ρ : Valuation} {b : Board}

noncomputable def board (claim : Claim) (arguments : List Int) : Board := .of fun x y =>
  claim.entries.map fun it => (it.1, it.2.Holds ((Valuation.ofArguments arguments).onSquare (x, y)))

theorem fits_board (claim : Claim) (goal arguments) :
    (claim.statement goal).pattern.Fits (.ofArguments arguments) (claim.board arguments) := by
  intro (x, y)
  simp only [statement, board, Board.of]
  generalize Valuation.onSquare _ (x, y) = ρ
  induction claim.entries with
  | nil => rfl
  | cons entry entries ih =>
    rw [List.map_cons, List.map_cons, List.find?_cons]
    by_cases there : entry.2.Holds ρ
    · exact .inl (by simp [there])
    · exact .inr ⟨by simpa [there] using ih, by simp [there]⟩

theorem follows_sound {goal} (checked : file.check) (h : claim.follows file goal) (given : claim.given.Holds ρ)
    (fits : (claim.statement goal).pattern.Fits ρ b) : Stage.last.Holds false claim.turn b (goal.eval ρ) := by
  simp only [follows, Bool.and_eq_true, List.any_eq_true, Option.any_eq_true] at h
  obtain ⟨formed, j, -, ⟨S, proof⟩, found, enough, inside⟩ := h
  have has := (Statement.start_has formed (ρ := ρ) ⟨by simpa [statement], fits, nofun, nofun⟩).1
  have states : file.States S := Array.mem_map_of_mem (f := (·.1)) (Array.mem_of_getElem? found)
  obtain ⟨turn, admits⟩ := has.isInstance inside (S.scope (states.isWellFormed checked))
  have holds := file.check_sound checked states _ b admits
  rw [turn] at holds
  split at enough
  next legal => rwa [show S.goal = .legal from legal] at holds
  · exact Stage.Holds.weaken (by rwa [Goal.eval_instantiate]) (has.refute enough)

theorem isOrdinal_sound {v} (h : claim.isOrdinal v) (given : claim.given.Holds ρ) :
    ((Bound.ofTerms v).eval ρ).Natural ∧ ((Bound.ofTerms v).eval ρ).ordinal = .polynomial (v.map (·.eval ρ)) := by
  simp only [isOrdinal, Bool.and_eq_true, decide_eq_true_eq] at h
  exact ⟨Bound.natural (((Facts.hold_empty ρ).assume (by simpa)).refute h.2), Bound.ordinal_ofTerms h.1 ρ⟩

/-- **What a checked proof file proves.** -/
theorem sound {text} (h : claim.check text) (arguments : List Int) (given : claim.given.Holds (.ofArguments arguments)) :
    Legal claim.turn (claim.board arguments) ∧
      claim.verdict.Holds (.ofArguments arguments) claim.turn (claim.board arguments) := by
  have fits goal := claim.fits_board goal arguments
  generalize Valuation.ofArguments arguments = ρ, claim.board arguments = b at *
  simp only [check, checkFile, Option.any_eq_true, Bool.and_eq_true] at h
  obtain ⟨file, -, ⟨checked, legal⟩, verdict⟩ := h
  have holds {goal} (h : claim.follows file goal) := follows_sound checked h given (fits goal)
  have legal : Legal claim.turn b := holds legal
  have atMost {v} (h : claim.isOrdinal v ∧ claim.follows file (.atMost (.ofTerms v))) :
      AtMost claim.turn b (.polynomial (v.map (·.eval ρ))) := by
    obtain ⟨natural, same⟩ := isOrdinal_sound h.1 given
    obtain ⟨u, hu, le, bound⟩ := holds h.2 legal fun _ _ _ => trivial
    exact same ▸ bound.le hu natural le
  have atLeast {v} (h : claim.isOrdinal v ∧ claim.follows file (.atLeast (.ofTerms v))) :
      AtLeast claim.turn b (.polynomial (v.map (·.eval ρ))) := by
    obtain ⟨natural, same⟩ := isOrdinal_sound h.1 given
    intro β below
    obtain ⟨u, hu, lt, rfl⟩ := Coefficients.of_lt_ordinal natural (same ▸ below)
    exact holds h.2 legal u hu lt trivial
  refine ⟨legal, ?_⟩
  cases e : claim.verdict <;> simp only [e, Bool.and_eq_true] at verdict
  · exact ⟨atMost verdict.1, atLeast verdict.2⟩
  · exact atMost verdict
  · exact atLeast verdict
  · exact ⟨atLeast verdict.1, atMost verdict.2⟩
  · exact holds verdict legal

end Claim
end Ich
