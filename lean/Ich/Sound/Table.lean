import Ich.Table
import Ich.Sound.Moves
/-! What it means that a window wins, and why the entries of a table show it. A window is a board with voids all
round it, so that its moves are the moves inside. -/

namespace Ich
variable [Army]
set_option linter.unusedSectionVars false

namespace Table
variable {T : Table} {v v' : Board} {w w' : Window}

structure Fits (T : Table) (v : Board) (w : Window) : Prop where
  outside : ∀ q, q ∉ T.squares → v q = .void
  inside : ∀ {i q}, T.squares[i]? = some q → (w.get i).testBit (v q).bit

/-- With the attacker to move, the window wins in so many moves. -/
inductive Wins (T : Table) : Int → Board → Prop
  | exit {t v v' w} : Goes T.attacker false v v' → w ∈ T.exits → T.Fits v' w → Wins T t v
  | onwards {t v v'} : Goes T.attacker false v v' → T.Fits v' T.contents → 1 ≤ t → Wins T (t - 1) v' →
    (∀ v'', Goes T.attacker.other false v' v'' → Wins T (t - 1) v'') → Wins T t v

theorem Wins.mono {t u} (h : T.Wins t v) (le : t ≤ u) : T.Wins u v := by
  induction h generalizing u with
  | exit goes member fits => exact .exit goes member fits
  | onwards goes fits _ _ _ pass reply =>
    exact .onwards goes fits (by omega) (pass (by omega)) fun _ goes => reply _ goes (by omega)

theorem Fits.small {i q} (h : T.Fits v w) (found : T.squares[i]? = some q) : i < w.size :=
  Classical.byContradiction fun large => by simpa [Window.get, large] using h.inside found

theorem Fits.within (h : T.Fits v w) (within : w.within w') : T.Fits v w' := by
  refine ⟨h.outside, fun {i q} found => ?_⟩
  have there := h.inside found
  have small := h.small found
  unfold Window.within at within
  generalize w.size = n at small within
  induction n with
  | zero => omega
  | succ n ih =>
    rw [Window.withinBelow, Bool.and_eq_true] at within
    by_cases last : i = n
    · exact Contents.testBit_of_within (last ▸ within.1) there
    · exact ih (by omega) within.2

theorem Fits.index {q} (h : T.Fits v w) (solid : v q ≠ .void) : q ∈ T.squares :=
  Classical.byContradiction fun outside => solid (h.outside q outside)

theorem Fits.set {i q} (h : T.Fits v w) (distinct : T.squares.Nodup) (found : T.squares[i]? = some q) (c) :
    T.Fits (fun p => if p = q then c else v p) (w.setIfInBounds i (.only c)) := by
  refine ⟨fun p outside => ?_, fun {j p} there => ?_⟩
  · rw [if_neg fun same : p = q => outside (same ▸ List.mem_of_getElem? found), h.outside p outside]
  by_cases same : i = j
  · obtain rfl : q = p := by simpa [same ▸ found] using there
    simp [Window.get, ← same, h.small found]
  · have differs : p ≠ q := fun e =>
      same ((List.getElem?_inj (List.getElem?_eq_some_iff.1 found).1 distinct).1 (by rw [found, there, e]))
    simpa [Window.get, Array.getElem?_setIfInBounds_ne same, differs] using h.inside there

theorem Fits.after {i j g p k} (h : T.Fits v w) (distinct : T.squares.Nodup) (source : T.squares[i]? = some p)
    (target : T.squares[j]? = some (g.along p k)) : T.Fits (v.after g p k) (w.after i j (.only (.piece g.side g.role))) :=
  (h.set distinct source _).set distinct target _

theorem next_eq {g i p} (found : T.squares[i]? = some p) :
    (T.stride g).next.getD i none = T.squares.idxOf? (g.along p 1) := by simp [stride, found]

theorem of_idxOf? {j q} (h : T.squares.idxOf? q = some j) : T.squares[j]? = some q :=
  have ⟨small, same, _⟩ := List.idxOf?_eq_some_iff.1 h
  List.getElem?_eq_some_iff.2 ⟨small, same⟩

end Table

theorem Gait.along_along (g : Gait) (p k) : g.along (g.along p 1) k = g.along p (k + 1) := by
  simp only [along, Prod.mk.injEq]; grind

/-- A piece on `p` could go `k` steps, and take no king. -/
def Gait.Clear (g : Gait) (v : Board) (p : Square) (k : Int) : Prop :=
  1 ≤ k ∧ (g.slides ∨ k = 1) ∧ (∀ j, 0 < j → j < k → v (g.along p j) = .empty) ∧ g.ends false (v (g.along p k))

theorem Gait.solid_of_ends {g : Gait} {attack c} (h : g.ends attack c) : c ≠ .void := by
  rintro rfl; simp [ends, lands] at h

theorem Cell.eq_of_within {held : Contents} {c d : Cell} (h : held.within (.only c)) (there : held.testBit d.bit) : d = c :=
  (bit_injective ((Contents.testBit_only ..).1 (Contents.testBit_of_within h there))).symm

namespace Stride
variable {T : Table} {v : Board} {w : Window} {g : Gait}

theorem clear_of_isSure {target fuel i p} (fits : T.Fits v w) (found : T.squares[i]? = some p)
    (h : (T.stride g).isSure w target fuel i) : ∃ k, g.Clear v p k ∧ T.squares[target]? = some (g.along p k) := by
  induction fuel generalizing i p with
  | zero => cases h
  | succ fuel ih =>
    rw [isSure, Table.next_eq found] at h
    split at h
    · cases h
    next j step =>
    have step := Table.of_idxOf? step
    split at h
    next same =>
      exact ⟨1, ⟨by omega, .inr rfl, by omega,
        Contents.testBit_of_iff.1 (Contents.testBit_of_within h (fits.inside step))⟩, same ▸ step⟩
    simp only [Bool.and_eq_true] at h
    obtain ⟨k, ⟨positive, -, clear, ends⟩, there⟩ := ih step h.2
    simp only [g.along_along] at clear ends there
    refine ⟨k + 1, ⟨by omega, .inl h.1.1, fun n low high => ?_, ends⟩, there⟩
    by_cases first : n = 1
    · exact first ▸ Cell.eq_of_within h.1.2 (fits.inside step)
    · simpa using clear (n - 1) (by omega) (by omega)

theorem mem_targets {fuel i p k} (fits : T.Fits v w) (found : T.squares[i]? = some p) (h : g.Clear v p k) :
    ∃ j ∈ (T.stride g).targets w fuel i, T.squares[j]? = some (g.along p k) := by
  induction fuel generalizing i p k with
  | zero =>
    obtain ⟨j, there⟩ := List.getElem?_of_mem (fits.index (Gait.solid_of_ends h.2.2.2))
    exact ⟨j, by simpa [targets, Table.stride] using (List.getElem?_eq_some_iff.1 there).1, there⟩
  | succ fuel ih =>
    obtain ⟨positive, slides, clear, ends⟩ := h
    have solid : v (g.along p 1) ≠ .void := by
      by_cases one : k = 1
      · exact one ▸ Gait.solid_of_ends ends
      · simp [clear 1 (by omega) (by omega)]
    obtain ⟨j, step⟩ := Option.isSome_iff_exists.1 (List.isSome_idxOf?.2 (fits.index solid))
    rw [targets, Table.next_eq found, step]
    have step := Table.of_idxOf? step
    by_cases one : k = 1
    · subst one
      have lands : (w.get j).meets (T.stride g).landing :=
        Contents.meets_iff.2 ⟨_, fits.inside step, Contents.testBit_of ends⟩
      exact ⟨j, by simp only [lands]; exact .head _, step⟩
    have slides : (T.stride g).slides := slides.resolve_right one
    have passes : (w.get j).meets (.only .empty) :=
      Contents.meets_iff.2 ⟨_, fits.inside step, by simp [clear 1 (by omega) (by omega)]⟩
    obtain ⟨n, member, there⟩ := ih (k := k - 1) step ⟨by omega, .inl slides,
      fun n _ _ => g.along_along .. ▸ clear (n + 1) (by omega) (by omega), by simpa [g.along_along]⟩
    refine ⟨n, ?_, by simpa [g.along_along] using there⟩
    simp only [slides, passes]
    split
    · exact .tail _ member
    · exact member

end Stride

theorem le_greatest {value : α → Option Nat} {least l n} (h : greatest value least l = some n) :
    least ≤ n ∧ ∀ a ∈ l, ∃ m, value a = some m ∧ m ≤ n := by
  induction l generalizing least with
  | nil => cases h; simp
  | cons a l ih =>
    obtain ⟨m, found, rest⟩ := Option.bind_eq_some_iff.1 h
    have := ih rest
    exact ⟨by omega, List.forall_mem_cons.2 ⟨⟨m, found, by omega⟩, this.2⟩⟩

def Table.Grants (T : Table) (it : Won) : Prop := ∀ {v}, T.Fits v it.1 → T.Wins it.2 v

namespace Arena
variable {A : Arena} {v v' : Board} {w : Window}

theorem mem_defences (fits : A.table.Fits v w) (goes : Goes A.table.attacker.other false v v') :
    ∃ it ∈ A.defences w, A.table.Fits v' (w.after it.1 it.2.1 it.2.2) := by
  obtain ⟨g, member, p, k, ⟨piece, positive, slides, clear, -⟩, ends, rfl⟩ := goes
  obtain ⟨i, source⟩ := List.getElem?_of_mem (fits.index (q := p) (by simp [piece]))
  obtain ⟨j, listed, target⟩ := Stride.mem_targets (fuel := System.fuel) fits source ⟨positive, slides, clear, ends⟩
  refine ⟨(i, j, _), ?_, fits.after A.distinct source target⟩
  have there := piece ▸ fits.inside source
  simp only [defences, List.mem_flatMap, List.mem_filter, List.mem_range, A.replies_eq]
  refine ⟨_, List.mem_map_of_mem member, i, ⟨⟨fits.small source, ?_⟩, ?_⟩, List.mem_map.2 ⟨j, listed, rfl⟩⟩
  · exact Contents.meets_iff.2 ⟨_, there, side_of_mem_gaits (Side.mem_gaits.1 member).1 ▸ A.defenders_has _⟩
  · exact Contents.meets_iff.2 ⟨_, there, (Contents.testBit_only ..).2 rfl⟩

theorem answer_sound {known t} (right : ∀ it ∈ known, A.table.Grants it) (h : A.answer known w = some t)
    (fits : A.table.Fits v w) :
    A.table.Wins t v ∧ ∀ v', Goes A.table.attacker.other false v v' → A.table.Wins t v' := by
  obtain ⟨pass, found, most⟩ := Option.bind_eq_some_iff.1 h
  obtain ⟨least, each⟩ := le_greatest most
  have within := List.find?_some found
  refine ⟨(right _ (List.mem_of_find?_eq_some found) (fits.within within)).mono (by omega), fun v' goes => ?_⟩
  obtain ⟨⟨i, j, piece⟩, member, fits⟩ := mem_defences fits goes
  obtain ⟨_, answered, le⟩ := each _ member
  obtain ⟨it, found, rfl⟩ := Option.map_eq_some_iff.1 answered
  have within := List.find?_some found
  exact (right _ (List.mem_of_find?_eq_some found) (fits.within (Bool.and_eq_true_iff.1 within).2)).mono (by omega)

theorem clock_sound {earlier : Array Won} {e t} (right : ∀ it ∈ earlier, A.table.Grants it)
    (h : A.clock earlier e = some t) : A.table.Grants (e.board, t) := by
  intro v (fits : A.table.Fits v e.board)
  unfold clock at h
  split at h
  · cases h
  next small =>
  rw [Nat.not_le] at small
  have source := List.getElem?_eq_getElem small
  have there := fits.inside source
  split at h
  next nothing => simp [nothing] at there
  obtain ⟨s, found, h⟩ := Option.bind_eq_some_iff.1 h
  obtain ⟨g, member, rfl⟩ := List.mem_map.1 (A.attacks_eq ▸ List.mem_of_find?_eq_some found)
  have sure := List.find?_some found
  rw [Bool.and_eq_true] at sure
  obtain ⟨k, ⟨positive, slides, clear, ends⟩, target⟩ := Stride.clear_of_isSure fits source sure.2
  have goes : Goes A.table.attacker false v _ := ⟨g, member, _, k,
    ⟨Cell.eq_of_within sure.1 there, positive, slides, clear, (Bool.and_eq_true_iff.1 ends).1⟩, ends, rfl⟩
  have fits := fits.after A.distinct source target
  simp only at h
  split at h
  next leaves =>
    obtain ⟨exit, member, within⟩ := List.any_eq_true.1 leaves
    exact .exit goes member (fits.within within)
  split at h
  next within =>
    obtain ⟨t, answered, rfl⟩ := Option.map_eq_some_iff.1 h
    have ⟨pass, reply⟩ := answer_sound (fun it member =>
      have ⟨_, _, found⟩ := List.mem_filterMap.1 member
      right it (Array.mem_of_getElem? found)) answered fits
    exact .onwards goes (fits.within within) (by simp; omega) (by simpa using pass) (by simpa using reply)
  · cases h

theorem solve_sound {earlier : Array Won} {entries last} (right : ∀ it ∈ earlier, A.table.Grants it)
    (h : A.solve earlier entries = some last) : A.table.Grants last := by
  induction entries generalizing earlier with
  | nil => exact right _ (Array.mem_of_back? h)
  | cons e rest ih =>
    obtain ⟨t, timed, solved⟩ := Option.bind_eq_some_iff.1 h
    refine ih (fun it member => ?_) solved
    rcases Array.mem_push.1 member with member | rfl
    · exact right it member
    · exact clock_sound right timed

end Arena
end Ich
