import Ich.Cells
/-! Valuations that differ only in variables that do not exist yet. -/

namespace Ich

/-- `τ` differs from `ρ` only in the square and in variables that do not exist yet. -/
def Agree (next : Nat) (ρ τ : Valuation) : Prop := ∀ v, 2 ≤ v → v < next → τ v = ρ v

theorem Agree.refl {next ρ} : Agree next ρ ρ := fun _ _ _ => rfl

theorem Agree.trans {next more ρ τ υ} (h : Agree next ρ τ) (h' : Agree (next + more) τ υ) : Agree next ρ υ :=
  fun v low high => (h' v low (by omega)).trans (h v low high)

theorem Agree.onSquare {next} {ρ τ : Valuation} (h : Agree next ρ τ) (q) : Agree next ρ (τ.onSquare q)
  | v + 2, low, high => h (v + 2) low high

/-- Gives the variables from `next` on some values. -/
def Valuation.extend (ρ : Valuation) (next : Nat) (values : List Int) : Valuation := fun v =>
  if v < next then ρ v else values.getD (v - next) 0

theorem Agree.extend {next} {ρ : Valuation} (values) : Agree next ρ (ρ.extend next values) :=
  fun _ _ high => if_pos high

@[simp] theorem Valuation.extend_add (ρ : Valuation) (next values i) :
    ρ.extend next values (next + i) = values.getD i 0 := by
  rw [extend, if_neg (by omega), Nat.add_sub_cancel_left]

@[simp] theorem Valuation.extend_self (ρ : Valuation) (next values) : ρ.extend next values next = values.getD 0 0 :=
  extend_add ρ next values 0

/-- A later point of a proof keeps the values of the variables that existed. -/
def Extends (next : Nat) (ρ : Valuation) (next' : Nat) (τ : Valuation) : Prop :=
  ∀ ⦃υ⦄, Agree next' τ υ → Agree next ρ υ

theorem Agree.extends {next ρ τ} (h : Agree next ρ τ) (more) : Extends next ρ (next + more) τ := fun _ => h.trans

theorem Agree.same {next} {ρ τ : Valuation} (h : Agree next ρ τ) (q) : ∀ v < next, τ.onSquare q v = ρ.onSquare q v
  | 0, _ | 1, _ => rfl
  | v + 2, high => h (v + 2) (by omega) high

/-- Something has this value, whatever values later variables take. -/
def Stays (next : Nat) (ρ : Valuation) (eval : Valuation → α) (value : α) : Prop :=
  ∀ ⦃τ⦄, Agree next ρ τ → eval τ = value

theorem Stays.later {next ρ next' τ} {eval : Valuation → α} {value} (h : Stays next ρ eval value)
    (later : Extends next ρ next' τ) : Stays next' τ eval value := fun _ agree => h (later agree)

theorem eval_variablesFrom {τ : Valuation} {next} {values : List Int}
    (h : ∀ i < values.length, τ (next + i) = values.getD i 0) :
    (variablesFrom next values.length).map (·.eval τ) = values :=
  List.ext_getElem (by simp [variablesFrom]) fun i _ inside => by simp [variablesFrom, h i inside, inside]

theorem stays_variablesFrom {next} (room : 2 < next) (ρ : Valuation) (values : List Int) :
    Stays (next + values.length) (ρ.extend next values) (fun τ => (variablesFrom next values.length).map (·.eval τ)) values :=
  fun _ agree => eval_variablesFrom fun i _ => (agree _ (by omega) (by omega)).trans (ρ.extend_add ..)

theorem stays_named {next} (room : 2 < next) (ρ : Valuation) (q : Square) :
    Stays (next + 2) (ρ.extend next [q.1, q.2]) ((Point.named next).eval ·) q := fun _ agree => by
  simp [agree next (by omega) (by omega), agree (next + 1) (by omega) (by omega)]

end Ich
