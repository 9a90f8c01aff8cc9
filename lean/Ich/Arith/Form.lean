/-! Linear forms in integer variables. -/

namespace Ich

/-- A value for each variable. -/
abbrev Valuation := Nat → Int

def Valuation.set (ρ : Valuation) (x : Nat) (n : Int) : Valuation := fun v => if v = x then n else ρ v

/-- `term v a rest` is a·v + rest. Each operation keeps the variables in rising order, and drops a
coefficient of 0. The refuter needs that to be complete, but no proof relies on it. -/
inductive Form
  | const (c : Int)
  | term (v : Nat) (a : Int) (rest : Form)
  deriving DecidableEq, Inhabited

/-- Forms for some variables. The others stay as they are. -/
abbrev Substitution := Nat → Option Form

namespace Form

@[simp] def eval (ρ : Valuation) : Form → Int
  | const c => c
  | term v a rest => a * ρ v + rest.eval ρ

def var (v : Nat) : Form := term v 1 (const 0)

@[simp] theorem eval_var (ρ v) : (var v).eval ρ = ρ v := by simp [var]

def constant : Form → Int
  | const c => c
  | term _ _ rest => rest.constant

def coefficient (x : Nat) : Form → Int
  | const _ => 0
  | term v a rest => if v = x then a + rest.coefficient x else rest.coefficient x

theorem eval_set (ρ : Valuation) (x n) (f : Form) :
    f.eval (ρ.set x n) = f.eval ρ + f.coefficient x * (n - ρ x) := by
  induction f <;> simp only [eval, coefficient, Valuation.set] <;> grind

/-- `term`, but for a coefficient that may be 0. -/
@[inline] def cons (v : Nat) (a : Int) (rest : Form) : Form := if a = 0 then rest else term v a rest

@[simp] theorem eval_cons (ρ v a f) : (cons v a f).eval ρ = a * ρ v + f.eval ρ := by
  unfold cons; split <;> simp [*]

def addTerm (v : Nat) (a : Int) : Form → Form
  | f@(const _) => cons v a f
  | f@(term w b rest) =>
    if v < w then cons v a f else if v = w then cons v (a + b) rest else term w b (addTerm v a rest)

@[simp] theorem eval_addTerm (ρ v a f) : (addTerm v a f).eval ρ = a * ρ v + f.eval ρ := by
  fun_induction addTerm v a f <;> simp_all <;> grind

def addConst (d : Int) : Form → Form
  | const c => const (c + d)
  | term v a rest => term v a (addConst d rest)

@[simp] theorem eval_addConst (ρ d f) : (addConst d f).eval ρ = f.eval ρ + d := by
  induction f <;> simp [addConst, *]; omega

/-- k·f + g. -/
def addMul (k : Int) : (f g : Form) → Form
  | const c, g => if c = 0 then g else g.addConst (k * c)
  | term v a rest, g => addTerm v (k * a) (addMul k rest g)

@[simp] theorem eval_addMul (ρ k f g) : (addMul k f g).eval ρ = k * f.eval ρ + g.eval ρ := by
  fun_induction addMul k f g <;> simp_all <;> grind

def scale (k : Int) : Form → Form
  | const c => const (k * c)
  | term v a rest => cons v (k * a) (scale k rest)

@[simp] theorem eval_scale (ρ k f) : (scale k f).eval ρ = k * f.eval ρ := by
  induction f <;> simp [scale, *]; grind

instance : Sub Form := ⟨fun f g => addMul (-1) g f⟩

@[simp] theorem eval_sub (ρ) (f g : Form) : (f - g).eval ρ = f.eval ρ - g.eval ρ := by
  show (addMul (-1) g f).eval ρ = _
  simp; omega

@[specialize] def subst (σ : Substitution) : Form → Form
  | f@(const _) => f
  | term v a rest =>
    match σ v with
    | none => addTerm v a (subst σ rest)
    | some g => addMul a g (subst σ rest)

end Form

/-- The values that the variables stand for, if their forms are read at `ρ`. -/
def Substitution.eval (σ : Substitution) (ρ : Valuation) : Valuation := fun v =>
  match σ v with
  | none => ρ v
  | some g => g.eval ρ

namespace Form

@[simp] theorem eval_subst (ρ σ f) : (subst σ f).eval ρ = f.eval (σ.eval ρ) := by
  fun_induction subst σ f <;> simp_all [Substitution.eval]

/-- Puts `g` for the variable `x`. -/
def replace (f : Form) (x : Nat) (g : Form) : Form :=
  let a := f.coefficient x
  if a = 0 then f else addMul a g (addTerm x (-a) f)

@[simp] theorem eval_replace (ρ : Valuation) (x g f) :
    (replace f x g).eval ρ = f.eval (ρ.set x (g.eval ρ)) := by
  simp only [replace, eval_set]; split <;> simp [*]; grind

/-- Divides each coefficient and the constant, rounding down. -/
def divide (d : Int) : Form → Form
  | const c => const (c / d)
  | term v a rest => cons v (a / d) (divide d rest)

/-- `Nat.gcd` makes big integers even of small ones, which is slow. -/
def euclid (a b : Nat) : Nat := if a = 0 then b else euclid (b % a) a
  termination_by a
  decreasing_by exact Nat.mod_lt _ (by omega)

theorem euclid_eq (a b) : euclid a b = a.gcd b := by
  fun_induction euclid a b
  · simp
  next ih => rw [ih, ← Nat.gcd_rec]

/-- The greatest common divisor of `g` and the coefficients. -/
def gcd (g : Nat) : Form → Nat
  | const _ => g
  | term _ a rest =>
    if g = 1 ∨ a.natAbs = 1 then 1 else gcd (euclid g a.natAbs) rest

theorem eval_divide {d g : Nat} {f : Form} (h : d ∣ f.gcd g) (ρ) :
    d ∣ g ∧ f.eval ρ = d * (f.divide d).eval ρ + f.constant % d := by
  induction f generalizing g with
  | const c => exact ⟨h, (Int.mul_ediv_add_emod c d).symm⟩
  | term v a rest ih =>
    have ⟨both, e⟩ : d ∣ g.gcd a.natAbs ∧ rest.eval ρ = d * (rest.divide d).eval ρ + rest.constant % d := by
      unfold gcd at h
      split at h
      · obtain rfl := Nat.dvd_one.1 h
        exact ih (Nat.one_dvd _)
      · exact euclid_eq .. ▸ ih h
    have ⟨dg, da⟩ := Nat.dvd_gcd_iff.1 both
    have := Int.mul_ediv_cancel' (Int.ofNat_dvd_left.2 da)
    refine ⟨dg, ?_⟩
    simp only [eval, divide, constant, eval_cons]; grind

/-- Takes each number to its least residue modulo `m`. -/
def reduce (m : Nat) : Form → Form
  | const c => const (c.bmod m)
  | term v a rest => cons v (a.bmod m) (reduce m rest)

theorem eval_reduce (ρ) (m : Nat) (f : Form) : ∃ q, (f.reduce m).eval ρ = f.eval ρ + m * q := by
  induction f with
  | const c => exact ⟨-c.bdiv m, by have := Int.bmod_add_bdiv c m; simp only [reduce, eval]; grind⟩
  | term v a rest ih =>
    obtain ⟨q, e⟩ := ih
    have := Int.bmod_add_bdiv a m
    exact ⟨q - a.bdiv m * ρ v, by simp only [reduce, eval, eval_cons]; grind⟩

/-- Whether the forms differ only by a constant. -/
def parallel : Form → Form → Bool
  | const _, const _ => true
  | term v a f, term w b g => v == w && a == b && parallel f g
  | _, _ => false

theorem eval_parallel {f g} (h : parallel f g) (ρ) : f.eval ρ - g.eval ρ = f.constant - g.constant := by
  fun_induction parallel f g <;> simp_all [constant]; omega

/-- Whether the sum of the forms is a constant. -/
def opposite : Form → Form → Bool
  | const _, const _ => true
  | term v a f, term w b g => v == w && a == -b && opposite f g
  | _, _ => false

theorem eval_opposite {f g} (h : opposite f g) (ρ) : f.eval ρ + g.eval ρ = f.constant + g.constant := by
  fun_induction opposite f g <;> simp_all [constant]; grind

/-- Renumbers the variables, so that variable 0 is free. -/
def lift : Form → Form
  | const c => const c
  | term v a rest => term (v + 1) a rest.lift

@[simp] theorem eval_lift (ρ) (f : Form) : f.lift.eval ρ = f.eval fun v => ρ (v + 1) := by
  induction f <;> simp [lift, *]

/-- Whether each variable is at least `low` and less than `high`. -/
def within (low high : Nat) : Form → Bool
  | const _ => true
  | term v _ rest => low ≤ v && v < high && rest.within low high

theorem eval_within {low high} {f : Form} (h : f.within low high) {ρ τ : Valuation}
    (same : ∀ v, low ≤ v → v < high → τ v = ρ v) : f.eval τ = f.eval ρ := by
  induction f <;> simp_all [within]

end Form
end Ich
