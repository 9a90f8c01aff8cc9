import Ich.Sound.Rules
/-! Each statement of a file that the checker accepts is true, although they use each other. -/

namespace Ich
open Coefficients
variable [Army]
set_option linter.unusedSectionVars false

variable {file : ProofFile}

def ProofFile.States (file : ProofFile) (S : Statement) : Prop := S ∈ file.statements.map (·.1)

theorem ProofFile.checked (h : file.check) {i : Nat} {S} (found : (file.statements.map (·.1))[i]? = some S) :
    S.isWellFormed ∧ ∃ proof, checkProof ⟨file.statements.map (·.1), i⟩ System.fuel S.goal S.start proof := by
  obtain ⟨⟨S, proof⟩, entry, rfl⟩ := Option.map_eq_some_iff.1 (Array.getElem?_map .. ▸ found)
  simp only [check, Bool.and_eq_true, List.all_map] at h
  have := List.all_eq_true.1 h.2 ((S, proof), i) (List.mem_zipIdx_iff_getElem?.2 (by simpa using entry))
  exact (Bool.and_eq_true_iff.1 this).imp_right fun h => ⟨proof, h⟩

theorem ProofFile.States.isWellFormed {S} (states : file.States S) (h : file.check) : S.isWellFormed :=
  have ⟨_, found⟩ := Array.getElem?_of_mem states
  (file.checked h found).1

namespace Statement
variable {S : Statement} {ρ : Valuation} {b : Board}

theorem scope (h : S.isWellFormed) : S.pattern.within (firstParameter + S.parameters) := by
  simp only [isWellFormed, Bool.and_eq_true] at h
  exact h.1.1.1.2

theorem start_has (h : S.isWellFormed) (admits : S.Admits ρ b) : S.start.Has ρ b ∧ S.goal.IsFixed S.start.next ρ := by
  simp only [isWellFormed, Bool.and_eq_true] at h
  obtain ⟨⟨⟨⟨⟨guard, goal⟩, scope⟩, families⟩, fight⟩, -⟩ := h
  have fits {τ} (agree : Agree S.start.next ρ τ) : S.pattern.Fits τ b := fun q =>
    (Pattern.allows_within scope (agree.same q)).2 (admits.fits q)
  refine ⟨⟨Nat.lt_add_right _ (by decide), fun agree => ?_, fits, fits, fun F member => ?_, fun f e => ?_⟩,
    Case.eval_knownGoal goal⟩
  · exact (Facts.hold_empty _).assume ((Case.holds_known guard agree).2 admits.guard)
  · have known := List.all_eq_true.1 families F member
    simp only [Bool.and_eq_true] at known
    exact ⟨_, _, admits.families F member, fun _ => Case.eval_knownBound known.2,
      fun _ agree q => (Anchors.has_within known.1.2 (agree.same q)).1⟩
  · rw [show S.fight = some f from e, Option.all_some, Bool.and_eq_true] at fight
    exact ⟨_, _, admits.fight f e, fun _ agree => (Case.eval_knownMove fight.2 agree).1,
      fun _ agree => (Case.eval_knownMove fight.2 agree).2⟩

theorem natural {bound} (h : S.isWellFormed) (goal : S.goal = .atMost bound) (guard : S.guard.Holds ρ) :
    (bound.eval ρ).Natural := by
  simp only [isWellFormed, goal, Bool.and_eq_true] at h
  exact Bound.natural (((Facts.hold_empty _).assume guard).refute h.2)

end Statement

/-- The step of the induction. Within it, a statement may use earlier ones with no move between. -/
theorem ProofFile.step (h : file.check) {T : Stage}
    (smaller : ∀ S, file.States S → S.goal.isOnValues → S.HoldsAt T true) {S} (states : file.States S) :
    S.HoldsAt T false := by
  obtain ⟨i, found⟩ := Array.getElem?_of_mem states
  clear states
  induction i using Nat.strongRecOn generalizing S with | ind i ih =>
  obtain ⟨formed, proof, checked⟩ := file.checked h found
  intro ρ b admits
  obtain ⟨has, fixed⟩ := S.start_has formed admits
  refine checkProof_sound (fun {j S moved} found values founded => ?_) _ checked has fixed
  refine ⟨S.scope (file.checked h found).1, ?_⟩
  cases moved
  · exact ih j (by simpa using founded) found
  · exact smaller S (Array.mem_of_getElem? found) values

/-- A statement of the file says that White does not win from here. -/
def ProofFile.Draws (file : ProofFile) (s : Side) (b : Board) : Prop :=
  ∃ S ρ, file.States S ∧ S.goal = .noValue ∧ S.turn = s ∧ S.Admits ρ b ∧ Legal s b

/-- White wins, and meets no position of a set on the way. -/
inductive WinsAvoiding (set : Side → Board → Prop) : Side → Board → Prop
  | white {b b'} : ¬ set .white b → Move .white b b' → WinsAvoiding set .black b' → WinsAvoiding set .white b
  | black {b} : ¬ set .black b → ¬ Stalemate .black b → (∀ b', Move .black b b' → WinsAvoiding set .white b') →
    WinsAvoiding set .black b

theorem WinsAvoiding.unfold {set s b} : WinsAvoiding set s b → ¬ set s b ∧ WinsVia (WinsAvoiding set) s b
  | white outside move wins => ⟨outside, _, move, wins⟩
  | black outside alive wins => ⟨outside, alive, wins⟩

/-- The induction for `noValue` is on the proof that White wins. -/
theorem ProofFile.Draws.not_wins (h : file.check) {s b} (draws : file.Draws s b) : ¬ Wins s b := by
  let T : Stage := {
    due _ _ := False
    won moved := if moved then WinsAvoiding file.Draws else WinsVia (WinsAvoiding file.Draws)
    due_earlier := nofun
    won_via {moved _ _} won := by cases moved; exact won; exact (WinsAvoiding.unfold won).2
    won_of_due := nofun }
  have smaller (S) (states : file.States S) (values : S.goal.isOnValues) : S.HoldsAt T true := by
    intro ρ b admits
    cases goal : S.goal <;> rw [goal] at values <;> cases values
    · exact fun _ due => (due _ (S.natural (states.isWellFormed h) goal admits.guard) (.refl _)).elim
    · exact fun _ _ _ _ => False.elim
    · exact fun legal won => (WinsAvoiding.unfold won).1 ⟨S, ρ, states, goal, rfl, admits, legal⟩
  have outside {s b} (wins : WinsVia (WinsAvoiding file.Draws) s b) : ¬ file.Draws s b := by
    rintro ⟨S, ρ, states, goal, rfl, admits, legal⟩
    have := file.step h smaller states ρ b admits
    rw [goal] at this
    exact this legal wins
  refine fun wins => (WinsAvoiding.unfold (set := file.Draws) ?_).1 draws
  clear draws
  induction wins with
  | white move _ ih => exact .white (outside (s := .white) ⟨_, move, ih⟩) move ih
  | black alive _ ih => exact .black (outside (s := .black) ⟨alive, ih⟩) alive ih

/-- A stage at which all won positions count. -/
def Stage.ofDue (due : Bool → Ordinal × Side → Prop) (earlier : ∀ {moved x y}, due moved x → Earlier y x → due true y) :
    Stage where
  due
  won _ := Wins
  due_earlier := earlier
  won_via | .white move wins => ⟨_, move, wins⟩ | .black alive wins => ⟨alive, wins⟩
  won_of_due _ bound := bound.wins

/-- The stage at which the induction for bounds stands at `x`. -/
def Stage.upTo (x : Ordinal × Side) : Stage :=
  .ofDue (fun moved y => Earlier y x ∨ moved = false ∧ y = x)
    fun due earlier => .inl (due.elim earlier.trans fun h => h.2 ▸ earlier)

/-- The stage after the induction, at which a goal means what it says. -/
def Stage.last : Stage := .ofDue (fun _ _ => True) fun _ _ => trivial

/-- A statement on values holds for a set of bounds, if it holds at each of them. -/
theorem ProofFile.gather (h : file.check) {due earlier moved S} (states : file.States S) (values : S.goal.isOnValues)
    (each : ∀ x, due moved x → S.HoldsAt (.upTo x) false) : S.HoldsAt (.ofDue due earlier) moved := by
  intro ρ b admits
  replace each x (h : due moved x) := each x h ρ b admits
  cases goal : S.goal <;> rw [goal] at values each <;> cases values
  · have natural := S.natural (states.isWellFormed h) goal admits.guard
    refine fun legal due => each _ (due _ natural (.refl _)) legal fun u hu le => ?_
    exact (ordinal_le hu natural le).imp .inl fun same => ⟨rfl, by rw [same]⟩
  · exact fun legal u natural lt due => each _ due legal u natural lt (.inr ⟨rfl, rfl⟩)
  · exact fun legal => Draws.not_wins h ⟨S, ρ, states, goal, rfl, admits, legal⟩

/-- **Soundness.** -/
theorem ProofFile.check_sound (h : file.check) {S} (states : file.States S) : S.HoldsAt .last false := by
  have each (x) : ∀ {S}, file.States S → S.HoldsAt (.upTo x) false := by
    induction x using Earlier.wf.induction with | _ x ih =>
    exact file.step h fun S states values => file.gather h states values fun y due => ih y (by simpa using due) states
  exact file.step h (fun S states values => file.gather h states values fun x _ => each x states) states

end Ich
