import Ich.Proof
/-! What a goal means in the middle of the induction that lets statements use each other. -/

namespace Ich
open Coefficients
variable [Army]

/-- White wins, if he wins from the positions in `next`. -/
def WinsVia (next : Side → Board → Prop) : Side → Board → Prop
  | .white, b => ∃ b', Move .white b b' ∧ next .black b'
  | .black, b => ¬ Stalemate .black b ∧ ∀ b', Move .black b b' → next .white b'

/-- The counterexamples that a proof has to rule out. Once a move has been made they are smaller than the one
at which the induction stands, so any statement may be used on them. The `Bool` says whether it has. -/
structure Stage where
  /-- The bounds, with a side to move, for `atMost` and `atLeast`. -/
  due : Bool → Ordinal × Side → Prop
  /-- The won positions, for `noValue`. -/
  won : Bool → Side → Board → Prop
  due_earlier {moved x y} : due moved x → Earlier y x → due true y
  won_via {moved s b} : won moved s b → WinsVia (won true) s b
  won_of_due {moved s b α} : due moved (α, s) → AtMost s b α → won moved s b

def Stage.Holds (T : Stage) (moved : Bool) (s : Side) (b : Board) : Goal Coefficients → Prop
  | .atMost v => Legal s b → (∀ u : Coefficients, u.Natural → Le u v → T.due moved (u.ordinal, s)) →
    ∃ u : Coefficients, u.Natural ∧ Le u v ∧ AtMost s b u.ordinal
  | .atLeast v => Legal s b → ∀ u : Coefficients, u.Natural → Lt u v → T.due moved (u.ordinal, s) →
    ¬ AtMost s b u.ordinal
  | .noValue => Legal s b → ¬ T.won moved s b
  | .legal => Legal s b
  | .illegal => ¬ Legal s b
  | .notStalemated => Legal s b → ¬ Stalemate s b

theorem AtMost.le {s b} {u v : Coefficients} (h : AtMost s b u.ordinal) (hu : u.Natural) (hv : v.Natural)
    (le : Le u v) : AtMost s b v.ordinal :=
  (ordinal_le hu hv le).elim h.mono (· ▸ h)

/-! One move at a time. Each of these is the reason for a rule, or for a part of one. -/
namespace Stage
variable {T : Stage} {moved : Bool} {b b' : Board} {v : Coefficients}

theorem atMost_white (move : Move .white b b') (legal : Legal .black b')
    (h : T.Holds true .black b' (.atMost (v.plus (-1)))) : T.Holds moved .white b (.atMost v) := by
  intro _ due
  have up {u} (le : Le u (v.plus (-1))) := lt_iff_succ_le.1 (lt_iff_le_pred.2 le)
  have lower {u : Coefficients} (natural : u.Natural) := (ordinal_lt natural natural.succ).2 (lt_succ u)
  obtain ⟨u, natural, le, bound⟩ := h legal fun u natural le =>
    T.due_earlier (due _ natural.succ (up le)) (.inl (lower natural))
  exact ⟨_, natural.succ, up le, .white move (lower natural) bound⟩

theorem atMost_black (natural : v.Natural) (alive : T.Holds moved .black b .notStalemated)
    (h : ∀ b', Move .black b b' → Legal .white b' ∧ T.Holds true .white b' (.atMost v)) :
    T.Holds moved .black b (.atMost v) := by
  refine fun legal due => ⟨v, natural, .refl v, .black (alive legal) fun b' move => ?_⟩
  obtain ⟨u, hu, le, bound⟩ := (h b' move).2 (h b' move).1 fun u hu le =>
    T.due_earlier (due u hu le) (.inr ⟨rfl, rfl, rfl⟩)
  exact bound.le hu natural le

theorem atLeast_white (h : ∀ b', Move .white b b' → Legal .black b' ∧ T.Holds true .black b' (.atLeast (v.plus (-1)))) :
    T.Holds moved .white b (.atLeast v) := by
  intro _ u natural lt due bound
  generalize e : u.ordinal = α at bound
  cases bound with | white move lower bound =>
  subst e
  obtain ⟨w, hw, less, rfl⟩ := of_lt_ordinal natural lower
  exact (h _ move).2 (h _ move).1 w hw (less.trans_le (lt_iff_le_pred.1 lt)) (T.due_earlier due (.inl lower)) bound

theorem atLeast_black (move : Move .black b b') (legal : Legal .white b') (h : T.Holds true .white b' (.atLeast v)) :
    T.Holds moved .black b (.atLeast v) := by
  intro _ u natural lt due bound
  generalize e : u.ordinal = α at bound
  cases bound with | black _ each =>
  subst e
  exact h legal u natural lt (T.due_earlier due (.inr ⟨rfl, rfl, rfl⟩)) (each _ move)

theorem atLeast_zero {s} (h : Le v fun _ => 0) : T.Holds moved s b (.atLeast v) :=
  fun _ _ natural lt => absurd (lt.trans_le h) natural.not_below_zero

theorem atLeast_of_noValue {s} (h : T.Holds moved s b .noValue) : T.Holds moved s b (.atLeast v) :=
  fun legal _ _ _ due bound => h legal (T.won_of_due due bound)

theorem noValue_white (h : ∀ b', Move .white b b' → Legal .black b' ∧ T.Holds true .black b' .noValue) :
    T.Holds moved .white b .noValue := fun _ won =>
  have ⟨b', move, won⟩ := T.won_via won
  (h b' move).2 (h b' move).1 won

theorem noValue_black (move : Move .black b b') (legal : Legal .white b') (h : T.Holds true .white b' .noValue) :
    T.Holds moved .black b .noValue := fun _ won => h legal ((T.won_via won).2 b' move)

theorem noValue_stalemate (h : Stalemate .black b) : T.Holds moved .black b .noValue :=
  fun _ won => (T.won_via won).1 h

end Stage
end Ich
