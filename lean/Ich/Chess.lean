/-! Infinite chess and its game values. The theorems are stated in these terms. -/

namespace Ich

inductive Side | white | black deriving DecidableEq
inductive Role | pawn | knight | bishop | rook | queen | king | fairy (n : Fin 22) deriving DecidableEq
inductive Cell | empty | void | piece (side : Side) (role : Role) deriving DecidableEq

abbrev Square := Int × Int
abbrev Board := Square → Cell

def Side.other : Side → Side | .white => .black | .black => .white

/-- One way to move: by a step, repeated if it `slides`, onto an empty square or an enemy. -/
structure Gait where
  side : Side
  role : Role
  step : Int × Int
  slides := false
  quiet := true
  takes := true

def orthodoxGaits (side : Side) : List Gait :=
  let straight := [(1, 0), (-1, 0), (0, 1), (0, -1)]
  let diagonal := [(1, 1), (1, -1), (-1, 1), (-1, -1)]
  let leaps := [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]
  let ahead := if side = .white then 1 else -1
  [{ side, role := .pawn, step := (0, ahead), takes := false }]
  ++ [(1, ahead), (-1, ahead)].map ({ side, role := .pawn, step := ·, quiet := false })
  ++ leaps.map ({ side, role := .knight, step := · })
  ++ (straight ++ diagonal).map ({ side, role := .king, step := · })
  ++ straight.map ({ side, role := .rook, step := ·, slides := true })
  ++ diagonal.map ({ side, role := .bishop, step := ·, slides := true })
  ++ (straight ++ diagonal).map ({ side, role := .queen, step := ·, slides := true })

/-- A piece that makes one of its leaps, or repeats one of its rides over empty squares. -/
structure Fairy where
  (leaps rides : List (Int × Int))

/-- The game: `Role.fairy n` moves as entry `n` says, and not at all if there is none. -/
class Army where
  fairies : List Fairy

/-- A theorem that names no army is about orthodox chess. -/
instance (priority := low) Army.orthodox : Army := ⟨[]⟩

variable [Army]

/-- A leap in all its directions. -/
def directions : Int × Int → List (Int × Int)
  | (a, b) => [(a, b), (a, -b), (-a, b), (-a, -b), (b, a), (b, -a), (-b, a), (-b, -a)].eraseDups

def gaits (side : Side) : List Gait :=
  orthodoxGaits side ++ (Army.fairies.zip (List.finRange 22)).flatMap fun (piece, n) =>
    (piece.leaps.flatMap directions).map ({ side, role := .fairy n, step := · })
    ++ (piece.rides.flatMap directions).map ({ side, role := .fairy n, step := ·, slides := true })

def Gait.along (g : Gait) (p : Square) (k : Int) : Square := (p.1 + g.step.1 * k, p.2 + g.step.2 * k)

def Gait.lands (g : Gait) : Cell → Bool
  | .empty => g.quiet
  | .void => false
  | .piece side _ => g.takes && side != g.side

/-- The piece on `p` can go `k` steps by the gait, with no thought for kings. -/
def Reaches (b : Board) (g : Gait) (p : Square) (k : Int) : Prop :=
  b p = .piece g.side g.role ∧ 1 ≤ k ∧ (g.slides ∨ k = 1) ∧
  (∀ j, 0 < j → j < k → b (g.along p j) = .empty) ∧ g.lands (b (g.along p k))

def Board.after (b : Board) (g : Gait) (p : Square) (k : Int) : Board := fun q =>
  if q = g.along p k then .piece g.side g.role else if q = p then .empty else b q

def InCheck (s : Side) (b : Board) : Prop :=
  ∃ g ∈ gaits s.other, ∃ p k, Reaches b g p k ∧ b (g.along p k) = .piece s .king

/-- A legal move takes no king, and leaves its own out of check. -/
def Move (s : Side) (b b' : Board) : Prop :=
  ∃ g ∈ gaits s, ∃ p k, Reaches b g p k ∧ b (g.along p k) ≠ .piece s.other .king ∧
    b' = b.after g p k ∧ ¬ InCheck s b'

/-- With `s` to move, the waiting side is not in check. -/
def Legal (s : Side) (b : Board) : Prop := ¬ InCheck s.other b

def Stalemate (s : Side) (b : Board) : Prop := ¬ InCheck s b ∧ ∀ b', ¬ Move s b b'

/-- Cantor normal form: `term e c r` is ω^e·(c + 1) + r. -/
inductive Cnf | zero | term (e : Cnf) (c : Nat) (r : Cnf)

def Cnf.lt : Cnf → Cnf → Prop
  | _, zero => False
  | zero, term .. => True
  | term e c r, term e' c' r' => e.lt e' ∨ e = e' ∧ (c < c' ∨ c = c' ∧ r.lt r')

def Cnf.Normal : Cnf → Prop
  | zero => True
  | term e _ r => e.Normal ∧ r.Normal ∧ r.lt (term e 0 zero)

/-- The ordinals below ε₀. -/
def Ordinal := { a : Cnf // a.Normal }
instance : LT Ordinal := ⟨fun a b => a.1.lt b.1⟩

/-- With that side to move, the value is at most α. A mated Black has no move, so the value is 0. -/
inductive AtMost : Side → Board → Ordinal → Prop
  | white {b b' α β} : Move .white b b' → β < α → AtMost .black b' β → AtMost .white b α
  | black {b α} : ¬ Stalemate .black b → (∀ b', Move .black b b' → AtMost .white b' α) → AtMost .black b α

def AtLeast (s : Side) (b : Board) (α : Ordinal) : Prop := ∀ β, β < α → ¬ AtMost s b β
def HasValue (s : Side) (b : Board) (α : Ordinal) : Prop := AtMost s b α ∧ AtLeast s b α

/-- White can force mate. This is apart from `AtMost`, since a value may be ε₀ or more. -/
inductive Wins : Side → Board → Prop
  | white {b b'} : Move .white b b' → Wins .black b' → Wins .white b
  | black {b} : ¬ Stalemate .black b → (∀ b', Move .black b b' → Wins .white b') → Wins .black b

end Ich
