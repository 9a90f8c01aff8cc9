import Ich.Chess
/-! The ordinals are well ordered, the two bounds agree, and a value is unique. -/

namespace Ich
namespace Cnf

@[simp] theorem not_lt_zero (a : Cnf) : ¬ a.lt zero := by cases a <;> simp [lt]

theorem trans {a b c : Cnf} : a.lt b → b.lt c → a.lt c := by
  induction a generalizing b c with
  | zero => cases b <;> cases c <;> simp [lt]
  | term e n r ihe ihr =>
    cases b with
    | zero => simp
    | term e' n' r' =>
      cases c with
      | zero => simp
      | term e'' n'' r'' => have := @ihe e' e''; have := @ihr r' r''; simp only [lt]; grind

theorem total (a b : Cnf) : a.lt b ∨ a = b ∨ b.lt a := by
  induction a generalizing b with
  | zero => cases b <;> simp [lt]
  | term e n r ihe ihr =>
    cases b with
    | zero => simp [lt]
    | term e' n' r' => have := ihe e'; have := ihr r'; simp only [lt]; grind

theorem irrefl (a : Cnf) : ¬ a.lt a := by induction a <;> simp [lt, *]

def Below (a b : Cnf) := a.Normal ∧ a.lt b

theorem acc_zero : Acc Below zero := ⟨_, fun _ h => absurd h.2 (by simp)⟩

theorem acc_term {e} (h : Acc Below e) : ∀ c r, (term e c r).Normal → Acc Below (term e c r) := by
  induction h with | intro e _ ihe =>
  have small : ∀ r, r.Normal → r.lt (term e 0 zero) → Acc Below r := by
    intro r hn hr
    cases r with
    | zero => exact acc_zero
    | term e' c' r' => exact ihe e' ⟨hn.1, by simpa [lt] using hr⟩ _ _ hn
  intro c
  induction c using Nat.strongRecOn with | ind c ihc =>
  intro r hn
  have hr := small r hn.2.1 hn.2.2
  clear hn
  induction hr with | intro r _ ihr =>
  refine ⟨_, fun a ⟨ha, hlt⟩ => ?_⟩
  cases a with
  | zero => exact acc_zero
  | term e' c' r' =>
    rcases hlt with h | ⟨rfl, h | ⟨rfl, h⟩⟩
    · exact ihe e' ⟨ha.1, h⟩ _ _ ha
    · exact ihc c' h _ ha
    · exact ihr r' ⟨ha.2.1, h⟩

theorem acc : ∀ a : Cnf, a.Normal → Acc Below a
  | zero, _ => acc_zero
  | term e _ _, h => acc_term (acc e h.1) _ _ h

end Cnf

variable [Army]
set_option linter.unusedSectionVars false

theorem Ordinal.wf : WellFounded (fun a b : Ordinal => a < b) :=
  ⟨fun a => Subrelation.accessible (r := InvImage Cnf.Below (fun a : Ordinal => a.1))
    (fun {a _} h => ⟨a.2, h⟩) (InvImage.accessible _ (Cnf.acc _ a.2))⟩

theorem AtMost.mono {s b α α'} (h : AtMost s b α) (lt : α < α') : AtMost s b α' := by
  induction h with
  | white m l h _ => exact .white m (Cnf.trans l lt) h
  | black n _ ih => exact .black n fun b' m => ih b' m lt

theorem AtMost.wins {s b α} (h : AtMost s b α) : Wins s b := by
  induction h with
  | white m _ _ ih => exact .white m ih
  | black n _ ih => exact .black n ih

theorem bounds_agree {s b α β} (up : AtMost s b α) (down : AtLeast s b β) : ¬ α < β :=
  fun h => down α h up

theorem HasValue.unique {s b α β} (h : HasValue s b α) (h' : HasValue s b β) : α = β := by
  rcases Cnf.total α.1 β.1 with l | e | l
  · exact absurd l (bounds_agree h.1 h'.2)
  · exact Subtype.ext e
  · exact absurd l (bounds_agree h'.1 h.2)

/-- The order in which a game goes: a White move lowers the ordinal, and a Black move need not. -/
def Earlier (x y : Ordinal × Side) := x.1 < y.1 ∨ x.1 = y.1 ∧ x.2 = .white ∧ y.2 = .black

theorem Earlier.wf : WellFounded Earlier := by
  refine ⟨fun ⟨α, s⟩ => ?_⟩
  induction α using Ordinal.wf.induction generalizing s with | _ α ih =>
  have w : Acc Earlier (α, .white) := ⟨_, fun ⟨β, t⟩ h => ih β (by simpa [Earlier] using h) t⟩
  refine ⟨_, fun ⟨β, t⟩ h => ?_⟩
  rcases h with h | ⟨h, h', _⟩
  · exact ih β h t
  · cases h; cases h'; exact w

theorem Earlier.trans {x y z} : Earlier x y → Earlier y z → Earlier x z := by
  have : x.1 < y.1 → y.1 < z.1 → x.1 < z.1 := Cnf.trans
  unfold Earlier; grind

end Ich
