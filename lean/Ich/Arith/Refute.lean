import Ich.Arith.Eliminate
/-! Decides a formula in the integers, by a tableau. It solves the constraints that must hold, and splits
only on a part that is false in the solution. It is proved sound, and meant to be complete. -/

namespace Ich
open Formula

def Model.satisfies (model : Model) : Formula → Bool
  | tt => true
  | ff => false
  | atom r f => r.Holds (model.eval f)
  | .and a b => model.satisfies a && model.satisfies b
  | .or a b => model.satisfies a || model.satisfies b

namespace Formula

/-- The conjuncts that a system can take, before those of `found`. -/
def units (found : Guard) : Formula → Guard
  | atom (.notMultiple _) _ => found
  | atom r f => ⟨r, f⟩ :: found
  | and a b => a.units (b.units found)
  | _ => found

theorem holds_units {ρ found} {F : Formula} (h : F.Holds ρ) (rest : Guard.Holds ρ found) : (F.units found).Holds ρ := by
  fun_induction units found F <;> simp_all

/-- The other conjuncts, before those of `found`. -/
def others (found : List Formula) : Formula → List Formula
  | tt | atom .nonneg _ | atom (.multiple _) _ => found
  | and a b => a.others (b.others found)
  | F => F :: found

theorem holds_others {ρ found} {F : Formula} (h : F.Holds ρ) (rest : ∀ G ∈ found, Holds ρ G) :
    ∀ G ∈ F.others found, G.Holds ρ := by
  fun_induction others found F
  · exact rest
  · exact rest
  · exact rest
  next second first => exact first h.1 (second h.2 rest)
  · exact List.forall_mem_cons.2 ⟨h, rest⟩

/-- What the later cases of a split may assume once this one is refuted, so that they do not repeat it. -/
def excluded : Formula → Formula
  | F@(atom .nonneg _) | F@(atom (.notMultiple _) _) => F.not
  | _ => tt

theorem holds_excluded {ρ} {F : Formula} (h : ¬ F.Holds ρ) : F.excluded.Holds ρ := by
  unfold excluded; split <;> first | exact (holds_not ..).2 h | trivial

end Formula

/-- The variables of a form, as bits. If two share a bit, more rows are solved than need be. -/
def Form.variables (found : UInt64) : Form → UInt64
  | .const _ => found
  | .term v _ rest => rest.variables (found ||| 1 <<< v.toUInt64)

/-- These variables, and all that a chain of rows links to them. -/
def linked (rows : Rows) : (fuel : Nat) → (found : UInt64) → UInt64
  | 0, found => found
  | fuel + 1, found =>
    let more := rows.foldl (fun found row => if row.variables 0 &&& found = 0 then found else row.variables found) found
    if more = found then found else linked rows fuel more

/-- Takes the values of the form's variables from `other`. -/
def Model.adopt (other model : Model) : Form → Model
  | .const _ => model
  | .term v _ rest => adopt other (model.assign v (other.getD v 0)) rest

/-- A solution. Rows that share no variable with those that the guess breaks keep their part of it. -/
def Rows.mend (rows : Rows) (guess : Model) : Option Model :=
  let broken := rows.foldl (fun found r => if guess.eval r < 0 then r.variables found else found) 0
  if broken = 0 then some guess else
  let variables := linked rows System.fuel broken
  let part : Rows := rows.filter (·.variables 0 &&& variables != 0)
  (part.solve System.fuel).map fun model => part.foldl model.adopt guess

theorem Rows.mend_sound {ρ} {rows : Rows} (h : rows.Hold ρ) (guess) : ∃ model, rows.mend guess = some model := by
  rw [← Option.isSome_iff_exists]
  simp only [mend]
  split
  · rfl
  · rw [Option.isSome_map]
    exact solve_sound _ fun r member => h r (List.mem_filter.1 member).1

/-- A system with a solution, which guides the search. No proof relies on that. -/
structure Branch where
  system : System := {}
  /-- In the new variables. -/
  inner : Model := #[]
  /-- In the old ones. Formulas stay in those, since most of their parts are only ever evaluated. -/
  model : Model := #[]

namespace Branch

def Holds (B : Branch) (ρ : Valuation) : Prop := ∃ τ, B.system.Solves τ ρ

/-- Adds constraints in the new variables. It gives `none` if there is then no solution. -/
def add (B : Branch) (guard : Guard) : Option Branch :=
  if guard.isEmpty then some B else
  (B.system.add guard).bind fun S => (S.rows.mend B.inner).map fun inner => ⟨S, inner, inner.before S⟩

theorem holds_add {B : Branch} {τ ρ} {guard : Guard} (h : B.system.Solves τ ρ) (holds : guard.Holds τ) :
    ∃ B', B.add guard = some B' ∧ B'.Holds ρ := by
  unfold add
  split
  · exact ⟨B, rfl, τ, h⟩
  obtain ⟨S, υ, e, solves⟩ := System.solves_add h holds
  obtain ⟨inner, mended⟩ := Rows.mend_sound solves.2 B.inner
  exact ⟨⟨S, inner, inner.before S⟩, by simp [e, mended], υ, solves⟩

/-- The same in the old variables. -/
def assume (B : Branch) (guard : Guard) : Option Branch := B.add (guard.map (.map B.system.rewrite))

theorem Holds.assume {B : Branch} {ρ} {guard : Guard} (h : B.Holds ρ) (holds : guard.Holds ρ) :
    ∃ B', B.assume guard = some B' ∧ B'.Holds ρ :=
  h.elim fun _ solves => holds_add solves ((Guard.holds_map (System.eval_rewrite solves) _).2 holds)

/-- Whether the equations, or they and one row, make an atom false. -/
def denies (B : Branch) (r : Relation) (f : Form) : Bool :=
  !decide (r.Holds (B.model.eval f)) && (B.system.rows.simplify r (B.system.rewrite f) matches ff)

theorem Holds.denies {B : Branch} {ρ r f} (h : B.Holds ρ) (holds : r.Holds (f.eval ρ)) : B.denies r f = false := by
  obtain ⟨τ, solves⟩ := h
  have := Rows.holds_simplify (r := r) (f := B.system.rewrite f) solves.2 (by rwa [System.eval_rewrite solves])
  unfold Branch.denies
  generalize B.system.rows.simplify _ _ = F at this
  cases F <;> first | exact Bool.and_false _ | exact this.elim

def excludes (B : Branch) : Formula → Bool
  | tt => false
  | ff => true
  | atom r f => B.denies r f
  | .and a b => B.excludes a || B.excludes b
  | .or a b => B.excludes a && B.excludes b

theorem Holds.excludes {B : Branch} {ρ} {F : Formula} (h : B.Holds ρ) (holds : F.Holds ρ) : B.excludes F = false := by
  induction F with
  | tt => rfl
  | ff => exact holds.elim
  | atom r f => exact h.denies holds
  | and a b first second => simp [Branch.excludes, first holds.1, second holds.2]
  | or a b first second => rcases holds with holds | holds <;> simp [Branch.excludes, *]

/-- Counts the cases that are not excluded, up to 2. -/
def choices (B : Branch) (found : Nat) : Formula → Nat
  | .or a b => let found := B.choices found a; if 2 ≤ found then found else B.choices found b
  | F => if B.excludes F then found else found + 1

/-- The place of a formula that the solution breaks: one that leaves no choice, or else the first. -/
def broken (B : Branch) (first : Option Nat) (i : Nat) : List Formula → Option Nat
  | [] => first
  | F :: rest =>
    if B.model.satisfies F then B.broken first (i + 1) rest
    else if B.choices 0 F < 2 then some i
    else B.broken (first.or (some i)) (i + 1) rest

end Branch

/-- It says whether a branch and some formulas have no solution. -/
abbrev Refuter := Branch → List Formula → Bool

namespace Refuter

def Sound (refute : Refuter) : Prop :=
  ∀ {ρ} {B : Branch} {rest : List Formula}, B.Holds ρ → (∀ G ∈ rest, G.Holds ρ) → refute B rest = false

/-- With one more formula. -/
def also (refute : Refuter) (B : Branch) (rest : List Formula) (F : Formula) : Bool :=
  B.excludes F || (B.assume (F.units [])).all (refute · (F.others rest))

variable {refute : Refuter} {ρ : Valuation} {B : Branch} {rest : List Formula}

theorem Sound.also {F : Formula} (sound : refute.Sound) (h : B.Holds ρ) (others : ∀ G ∈ rest, G.Holds ρ)
    (holds : F.Holds ρ) : refute.also B rest F = false := by
  obtain ⟨B', e, next⟩ := h.assume (holds_units holds (Guard.holds_nil ρ))
  simp [Refuter.also, h.excludes holds, e, sound next (holds_others holds others)]

/-- With the fact that `m` does not divide `f`. -/
def indivisible (refute : Refuter) (B : Branch) (rest : List Formula) (m : Nat) (f : Form) : Bool :=
  let g := B.system.rewrite f
  let common := g.gcd m
  match [2, 3, 5, 7].find? (m / common % · == 0) with
  | some p =>
    -- As an equation, a remainder settles most later questions on remainders by substitution.
    (List.range p).all fun (r : Nat) =>
      (B.add [⟨.multiple p, (g.divide common).addConst (-r)⟩]).all (refute · (atom (.notMultiple m) f :: rest))
  | none =>
    -- A new variable names the quotient.
    let remainder := g.lift.addTerm 0 (-m)
    (Branch.add {} (⟨.nonneg, remainder.addConst (-1)⟩ :: ⟨.nonneg, (remainder.scale (-1)).addConst (m - 1)⟩ ::
      B.system.rows.map (⟨.nonneg, ·.lift⟩))).all
      (refute · (rest.map (·.bind fun r g => atom r (B.system.rewrite g).lift)))

theorem Sound.indivisible {m : Nat} {f : Form} (sound : refute.Sound) (h : B.Holds ρ) (others : ∀ G ∈ rest, G.Holds ρ)
    (nonzero : m ≠ 0) (holds : ¬ (m : Int) ∣ f.eval ρ) : refute.indivisible B rest m f = false := by
  obtain ⟨τ, solves⟩ := h
  simp only [Refuter.indivisible]
  split
  next p found =>
    have positive : 0 < (p : Int) := by have := List.mem_of_find?_eq_some found; simp at this; omega
    generalize Form.divide _ _ = g
    have low := Int.emod_nonneg (g.eval τ) (Int.ne_of_gt positive)
    have high := Int.emod_lt_of_pos (g.eval τ) positive
    obtain ⟨B', e, next⟩ := Branch.holds_add (guard := [⟨.multiple p, g.addConst (-(g.eval τ % p).toNat)⟩]) solves (by
      simpa [Int.max_eq_left low, ← Int.sub_eq_add_neg] using Int.dvd_self_sub_emod)
    refine List.all_eq_false.2 ⟨(g.eval τ % p).toNat, List.mem_range.2 (by omega), ?_⟩
    rw [e, Option.all_some, sound (rest := atom (.notMultiple m) f :: rest) next (List.forall_mem_cons.2 ⟨holds, others⟩)]
    nofun
  · have positive : 0 < (m : Int) := by omega
    have := Int.mul_ediv_add_emod (f.eval ρ) m
    have := Int.emod_lt_of_pos (f.eval ρ) positive
    have := Int.emod_nonneg (f.eval ρ) (Int.ne_of_gt positive)
    have : f.eval ρ % m ≠ 0 := mt Int.dvd_of_emod_eq_zero holds
    obtain ⟨υ, quotient, lifted⟩ : ∃ υ : Valuation, υ 0 = f.eval ρ / m ∧ (fun v => υ (v + 1)) = τ :=
      ⟨fun | 0 => f.eval ρ / m | v + 1 => τ v, rfl, rfl⟩
    generalize built : (_ :: _ : Guard) = guard
    obtain ⟨B', e, next⟩ := Branch.holds_add (B := {}) (guard := guard) (System.solves_rows (ρ := υ) nofun) (by
      rw [← built, Guard.holds_cons, Guard.holds_cons]
      refine ⟨?_, ?_, List.forall_mem_map.2 fun r member => by simpa [lifted] using solves.2 r member⟩ <;>
        simp [lifted, quotient, System.eval_rewrite solves, Int.neg_mul] <;> omega)
    rw [e]
    exact sound next (List.forall_mem_map.2 fun G member =>
      holds_bind (by simp [-Relation.Holds, lifted, System.eval_rewrite solves]) (others G member))

/-- With each case of a formula in turn. `known` is what the earlier cases leave. -/
def cases (refute : Refuter) (B : Branch) (rest : List Formula) (known : Formula) : Formula → Bool
  | .or a b =>
    if B.excludes a then cases refute B rest known b
    else refute.also B rest (a ⋏ known) && cases refute B rest (a.excluded ⋏ known) b
  | F => refute.also B rest (F ⋏ known)

theorem Sound.cases {known F : Formula} (sound : refute.Sound) (h : B.Holds ρ) (others : ∀ G ∈ rest, G.Holds ρ)
    (earlier : known.Holds ρ) (holds : F.Holds ρ) : refute.cases B rest known F = false := by
  fun_induction Refuter.cases refute B rest known F
  next excluded ih => exact ih earlier (holds.resolve_left fun ha => by simp [h.excludes ha] at excluded)
  next known a b _ ih =>
    by_cases ha : a.Holds ρ
    · simp [sound.also h others ((holds_both ..).2 ⟨ha, earlier⟩)]
    · simp [ih (by simp [earlier, holds_excluded ha]) (holds.resolve_left ha)]
  · exact sound.also h others ((holds_both ..).2 ⟨holds, earlier⟩)

/-- With a formula that the solution breaks. -/
def split (refute : Refuter) (B : Branch) (rest : List Formula) : Formula → Bool
  | atom (.notMultiple m) f =>
    B.denies (.notMultiple m) f ||
    if m = 0 then refute.also B rest (lt f (.const 0)) && refute.also B rest (lt (.const 0) f)
    else refute.indivisible B rest m f
  | F => refute.cases B rest tt F

theorem Sound.split {F : Formula} (sound : refute.Sound) (h : B.Holds ρ) (others : ∀ G ∈ rest, G.Holds ρ)
    (holds : F.Holds ρ) : refute.split B rest F = false := by
  unfold Refuter.split
  split
  next m f =>
    rw [h.denies holds, Bool.false_or]
    split
    next zero =>
      rcases Int.lt_or_gt_of_ne (a := f.eval ρ) (b := 0) (by simpa [zero] using holds) with side | side
      · simp [sound.also (F := lt f (.const 0)) h others (by simp [side])]
      · simp [sound.also (F := lt (.const 0) f) h others (by simp [side])]
    next nonzero => exact sound.indivisible h others nonzero holds
  · exact sound.cases h others trivial holds

end Refuter

def tableau : (fuel : Nat) → Refuter
  | 0, _, _ => false
  | fuel + 1, B, rest =>
    (B.broken none 0 rest).any fun i => rest[i]?.any (Refuter.split (tableau fuel) B (rest.eraseIdx i))

theorem tableau_sound (fuel) : (tableau fuel).Sound := by
  induction fuel with
  | zero => intro _ _ _ _ _; rfl
  | succ fuel ih =>
    intro ρ B rest h holds
    simp only [tableau, Option.any_eq_false]
    exact fun i _ F found =>
      ih.split h (fun G member => holds G (List.mem_of_mem_eraseIdx member)) (holds F (List.mem_of_getElem? found))

/-- What is known at a point of a proof. It is solved once, for all the questions that are asked there. -/
structure Facts where
  /-- `none` if the facts are absurd. -/
  branch : Option Branch := some {}
  /-- The constraints that say "is not", which a system does not keep. -/
  denials : Formula := tt

namespace Facts

def Hold (facts : Facts) (ρ : Valuation) : Prop := facts.denials.Holds ρ ∧ ∃ B, facts.branch = some B ∧ B.Holds ρ

theorem hold_empty (ρ) : Hold {} ρ := ⟨trivial, _, rfl, ρ, System.solves_rows nofun⟩

def assume (facts : Facts) (guard : Guard) : Facts where
  branch := facts.branch.bind (·.assume guard)
  denials := ofGuard (guard.filter (·.relation matches .notMultiple _)) ⋏ facts.denials

theorem Hold.assume {facts : Facts} {ρ} {guard : Guard} (h : facts.Hold ρ) (holds : guard.Holds ρ) :
    (facts.assume guard).Hold ρ := by
  obtain ⟨denials, B, e, solves⟩ := h
  refine ⟨(holds_both ..).2 ⟨(holds_ofGuard ..).2 fun c m => holds c (List.mem_filter.1 m).1, denials⟩, ?_⟩
  simpa [Facts.assume, e] using solves.assume holds

/-- Whether no integers satisfy both the facts and the formula. -/
def refute (facts : Facts) (F : Formula) : Bool :=
  facts.branch.all fun B => (tableau System.fuel).also B [] (F ⋏ facts.denials)

theorem Hold.refute {facts : Facts} {ρ F} (h : facts.Hold ρ) (refuted : facts.refute F) : ¬ F.Holds ρ := by
  intro holds
  obtain ⟨denials, B, e, solves⟩ := h
  have := Refuter.Sound.also (tableau_sound System.fuel) (rest := []) solves nofun ((holds_both ..).2 ⟨holds, denials⟩)
  simp [Facts.refute, e, this] at refuted

def prove (facts : Facts) (F : Formula) : Bool := facts.refute F.not

theorem Hold.prove {facts : Facts} {ρ F} (h : facts.Hold ρ) (proved : facts.prove F) : F.Holds ρ := by
  simpa using h.refute proved

end Facts
end Ich
