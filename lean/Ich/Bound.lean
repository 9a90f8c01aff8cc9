import Ich.Coefficients
import Ich.Arith.Formula
/-! Bounds whose coefficients are forms. -/

namespace Ich
open Formula Coefficients

/-- The coefficients of 1, ω, ω² and so on. Those that are left out are 0. -/
abbrev Bound := List Form

namespace Bound

def coefficient (bound : Bound) (i : Nat) : Form := bound.getD i (.const 0)

def eval (ρ : Valuation) (bound : Bound) : Coefficients := fun i => (bound.coefficient i).eval ρ

@[simp] theorem eval_nil (ρ) : eval ρ [] = fun _ => 0 := rfl

theorem eval_map {ρ τ} {f : Form → Form} {bound : Bound} (h : ∀ g ∈ bound, (f g).eval τ = g.eval ρ) :
    eval τ (bound.map f) = bound.eval ρ := by
  funext i
  simp only [eval, coefficient, List.getD_eq_getElem?_getD, List.getElem?_map]
  cases e : bound[i]? with
  | none => rfl
  | some g => exact h g (List.mem_of_getElem? e)

/-- That `u` is less than `v` in the first `n` coefficients. -/
def ltBelow (u v : Bound) : (n : Nat) → Formula
  | 0 => ff
  | n + 1 =>
    if u.length ≤ n ∧ v.length ≤ n then ltBelow u v n
    else lt (u.coefficient n) (v.coefficient n) ⋎ eq (u.coefficient n) (v.coefficient n) ⋏ ltBelow u v n

@[simp] theorem holds_ltBelow (ρ u v n) : (ltBelow u v n).Holds ρ ↔ LtBelow (u.eval ρ) (v.eval ρ) n := by
  fun_induction ltBelow u v n <;> simp_all [LtBelow, eval, coefficient]

def less (u v : Bound) : Formula := ltBelow u v width

@[simp] theorem holds_less (ρ u v) : (less u v).Holds ρ ↔ Lt (u.eval ρ) (v.eval ρ) := holds_ltBelow ..

def hasNegative (bound : Bound) : Formula := any (lt · (.const 0)) bound

theorem natural {ρ} {bound : Bound} (h : ¬ bound.hasNegative.Holds ρ) : (bound.eval ρ).Natural := by
  intro i
  simp [hasNegative] at h
  simp only [eval, coefficient, List.getD_eq_getElem?_getD]
  cases e : bound[i]? with
  | none => exact Int.le_refl _
  | some g => exact h g (List.mem_of_getElem? e)

/-- That no coefficient is negative. -/
def naturalGuard (bound : Bound) : Guard := bound.map (⟨.nonneg, ·⟩)

theorem holds_naturalGuard {ρ} {bound : Bound} (h : (bound.eval ρ).Natural) : bound.naturalGuard.Holds ρ := by
  refine List.forall_mem_map.2 fun f member => ?_
  obtain ⟨i, found⟩ := List.getElem?_of_mem member
  simpa [eval, coefficient, found] using h i

/-- k·u + v, coefficient by coefficient. -/
def addMul (k : Int) : (u v : Bound) → Bound
  | [], v => v
  | f :: u, v => .addMul k f (v.coefficient 0) :: addMul k u v.tail

@[simp] theorem eval_addMul (ρ k u v) : (addMul k u v).eval ρ = fun i => k * u.eval ρ i + v.eval ρ i := by
  funext i
  induction u generalizing v i with
  | nil => simp [addMul]
  | cons f u ih =>
    cases i with
    | zero => simp [addMul, eval, coefficient]
    | succ i => simpa [addMul, eval, coefficient] using ih v.tail i

def pred (bound : Bound) : Bound := (bound.coefficient 0).addConst (-1) :: bound.tail

@[simp] theorem eval_pred (ρ) (bound : Bound) : bound.pred.eval ρ = (bound.eval ρ).plus (-1) := by
  funext i
  cases i <;> simp [pred, eval, plus, coefficient]

def approximation (bound : Bound) (e : Nat) (n : Form) : Bound :=
  (List.range (max bound.length (e + 1))).map fun i =>
    if i + 1 < e then .const 0
    else if i + 1 = e then n
    else if i = e then (bound.coefficient e).addConst (-1)
    else bound.coefficient i

@[simp] theorem eval_approximation (ρ) (bound : Bound) (e n) :
    (bound.approximation e n).eval ρ = (bound.eval ρ).approximation e (n.eval ρ) := by
  funext i
  by_cases inside : i < max bound.length (e + 1)
  · simp [approximation, Coefficients.approximation, eval, coefficient, inside, apply_ite (Form.eval ρ), Int.sub_eq_add_neg]
  · have beyond : bound.length ≤ i := by omega
    rw [Coefficients.approximation, if_neg (by omega), if_neg (by omega), if_neg (by omega)]
    simp [approximation, eval, coefficient, inside, beyond]

end Bound
end Ich
