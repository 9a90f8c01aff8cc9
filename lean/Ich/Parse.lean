import Ich.Proof
/-! Reads a proof file. No theorem relies on this: whatever it returns is checked, or carries its own proof. -/

namespace Ich.Parse
variable [Army]

/-- The integers of a text, if it has only those and white space. -/
def integers (text : ByteArray) (start : Nat) : Option (Array Int) := do
  let mut found : Array Int := #[]
  let mut value : Nat := 0
  let mut negative := false
  let mut inside := false
  for i in [start:text.size + 1] do
    let c := Char.ofUInt8 (text[i]?.getD 32)
    if c.isDigit then
      value := 10 * value + (c.toNat - '0'.toNat)
      inside := true
    else if c == '-' && !inside && !negative then
      negative := true
    else if c.isWhitespace && (inside || !negative) then
      if inside then found := found.push (if negative then -value else value)
      (value, negative, inside) := (0, false, false)
    else failure
  return found

/-- Reads from some integers, at a place. -/
abbrev Parser := ReaderT (Array Int) (StateT Nat Option)

def integer : Parser Int := fun all place => all[place]?.map (·, place + 1)

def natural : Parser Nat := do (← integer).toNat?

def positive : Parser Nat := do
  let n ← natural
  guard (0 < n)
  return n

def oneOf (choices : List α) : Parser α := do choices[← natural]?

def entryOf (choices : Array α) : Parser α := do choices[← natural]?

/-- A count, and then so many items. -/
@[specialize] def many (item : Parser α) : Parser (List α) := do
  let mut items := #[]
  for _ in [:← natural] do items := items.push (← item)
  return items.toList

def form : Parser Form := do
  let constant ← integer
  let terms ← many do return (← natural, ← integer)
  return terms.foldr (fun (v, a) f => f.addTerm v a) (.const constant)

/-- In lowest terms, so that a variable counts as mentioned only if it matters. -/
def constraint : Parser Constraint := do
  let relation : Relation ← match ← natural with
    | 0 => pure .nonneg
    | 1 => pure (.multiple 0)
    | 2 => pure (.notMultiple 0)
    | 3 => .multiple <$> positive
    | 4 => .notMultiple <$> positive
    | _ => failure
  return match Formula.lowest relation (← form) with
    | .atom relation form => ⟨relation, form⟩
    | .tt => ⟨.nonneg, .const 0⟩
    | _ => ⟨.nonneg, .const (-1)⟩

/-- A guard on a square. In the plane the third coordinate is 0. What is then plainly true is left out, as it is in the
placements that the checker makes, so that the two are seen to be the same. -/
def squares : Parser Guard := do
  let guard : Guard := (← many constraint).map (.map (·.replace 2 (.const 0)))
  return guard.filter fun c => !(Formula.test c.relation c.form matches .tt)

def flag : Parser Bool := oneOf [false, true]

def contents : Parser Contents := do
  let contents ← natural
  guard (Contents.within contents (.of fun _ => true))
  return contents

def placement : Parser Placement := do return ⟨← squares, ← contents, ← flag⟩

/-- The empty board, and then the pattern that each layer is the top of. -/
def patterns : Parser (Array Pattern) := do
  let mut all : Array Pattern := #[[]]
  for _ in [:← natural] do
    let below ← entryOf all
    all := all.push ((← many placement) :: below)
  return all

def bound : Parser Bound := do
  let coefficients ← many form
  guard (coefficients.length ≤ Coefficients.width)
  return coefficients

def goal : Parser (Goal Bound) := do
  match ← natural with
  | 0 => .atMost <$> bound
  | 1 => .atLeast <$> bound
  | 2 => pure .noValue
  | 3 => pure .legal
  | 4 => pure .illegal
  | 5 => pure .notStalemated
  | _ => failure

/-- The same limit as `ich verify` has. -/
def mostParameters : Nat := 10000

def parameters : Parser Nat := do
  let count ← natural
  guard (count ≤ mostParameters)
  return count

def point : Parser Point := do return ⟨← form, ← form⟩

def step : Parser (Int × Int) := do return (← integer, ← integer)

def state (patterns : Array Pattern) : Parser State := do
  let s : State := ⟨← parameters, ← many constraint, ← entryOf patterns, ← bound⟩
  let next := firstParameter + s.parameters
  guard (s.pattern.within next && (s.guard.map (·.form) ++ s.weight).all (·.within firstParameter next))
  return s

def cellKind (patterns : Array Pattern) : Parser CellKind := do
  let region ← many squares
  guard (region.all (·.within firstParameter))
  let states ← many (state patterns)
  if checked : states.all (·.isWellFormed region) then return ⟨region, states, checked⟩ else failure

def arena : Parser Arena := do
  let attacker ← oneOf Side.all
  let squares ← many step
  let boards ← many (List.toArray <$> many contents)
  guard (boards.all (·.size == squares.length))
  let table : Table := ⟨attacker, squares, boards.dropLast, ← (boards.getLast? : Option Window)⟩
  if distinct : table.squares.Nodup then return { table, distinct } else failure

/-- What a file defines before its statements. -/
structure Library where
  /-- Whether the file is of version 2 or 4. -/
  hasCells : Bool
  patterns : Array Pattern
  kinds : Array CellKind := #[]
  arenas : Array Arena := #[]

def library (hasCells : Bool) : Parser Library := do
  let patterns ← patterns
  if !hasCells then return { hasCells, patterns }
  return ⟨hasCells, patterns, (← many (cellKind patterns)).toArray, (← many arena).toArray⟩

def family (L : Library) : Parser Family := do
  return ⟨← entryOf L.kinds, (← many do return (← squares, ← flag)).reverse, ← many form⟩

def fight (L : Library) : Parser Fight := do return ⟨(← entryOf L.arenas).table, ← point, ← oneOf Side.all, ← form⟩

def statement (L : Library) : Parser Statement := do
  let S : Statement := ⟨← parameters, ← many constraint, ← entryOf L.patterns, ← oneOf Side.all, ← goal, [], none⟩
  if !L.hasCells then return S
  let families ← many (family L)
  if ← flag then return { S with families, fight := some (← fight L) } else return { S with families }

/-- Each board is given by the squares in which it differs from the one before. -/
def entries (table : Table) : Parser (List Entry) := do
  let square : Parser Nat := do
    let i ← natural
    guard (i < table.contents.size)
    return i
  let mut board := table.contents
  let mut all := #[]
  for _ in [:← natural] do
    for _ in [:← natural] do board := board.set! (← square) (← contents)
    all := all.push ⟨board, ← square, ← square, ← many natural⟩
  return all.toList

def gaps : Parser (List (Form × Nat)) := many do return (← form, ← positive)

def role : Parser Role := do
  let index ← natural
  Role.all.find? (·.index == index)

def play : Parser Play := do return ⟨← role, ← step, ← point, ← form⟩

def listings (proof : Parser Proof) : Parser (List (Listing Proof)) := many do
  let role ← role
  let step ← step
  guard ((← natural) = 0)
  return ⟨role, step, ← gaps, ← many do return ⟨← many constraint, ← point, ← form, ← proof⟩⟩

def ruleOnCells (L : Library) (proof : Parser Proof) : (tag : Nat) → Parser Proof
  | 16 => do return .focus (← entryOf L.kinds) (← point) (← many proof)
  | 17 => do return .fold (← entryOf L.kinds) (← point) (← natural) (← many form) (← proof)
  | 18 => do return .gather (← entryOf L.kinds) (← many squares) (← many form) (← many proof) (← proof)
  | 19 => do return .blocked (← gaps)
  | 20 => do
    let arena ← entryOf L.arenas
    return .enter arena (← point) (← entries arena.table) (← proof)
  | 21 => do return .attack (← many do return (← proof, ← proof))
  | 22 => do return .inside (← proof)
  | _ => failure

def proof (L : Library) : (depth : Nat) → Parser Proof
  | 0 => failure
  | depth + 1 => do
    let proof := proof L depth
    match ← natural with
    | 0 => return .cases (← many do return (← many constraint, ← proof))
    | 1 => return .quotient (← form) (← positive) (← proof)
    | 2 => return .trivial
    | 3 => return .illegal (← play)
    | 4 => return .weaken (← goal) (← proof)
    | 5 => return .limit (← natural) (← proof)
    | 6 => return .use (← natural) (← many form)
    | 7 => return .move (← play) (← proof) (← proof)
    | 8 => return .every (← listings proof)
    | 9 => return .loses (← proof) (← listings proof)
    | 10 => return .stalemate (← proof) (← listings proof)
    | 11 => return .check (← proof)
    | 12 => return .safe (← listings proof)
    | tag => if L.hasCells then ruleOnCells L proof tag else failure

def mostDepth : Nat := 10000

/-- From version 4 on, a file starts with its fairy pieces. -/
def fairies (version : Nat) : Parser (List Fairy) :=
  if version < 4 then pure [] else many do return ⟨← many step, ← many step⟩

/-- The file's own army is passed over: a proof is checked in the army at hand. -/
def file (version : Nat) : Parser ProofFile := do
  discard (fairies version)
  let L ← library (1 < version)
  let statements ← many do return (← statement L, ← proof L mostDepth)
  let conclusions ← many natural
  guard ((← get) = (← read).size)
  return ⟨statements.toArray, conclusions⟩

/-- It gives `none` for a file of another game, whose integers mean something else. -/
def run (parser : (version : Nat) → Parser α) (text : String) : Option α := do
  let first :: header :: _ := text.splitOn "\n" | none
  let bare (line : String) := String.ofList (line.toList.filter (!·.isWhitespace))
  let version ← [("ich-proof1", 1), ("ich-proof2", 2), ("ich-proof4", 4)].lookup (bare first)
  guard ((bare header).contains "\"game\":\"chess\"")
  let integers ← integers text.toUTF8 (first.utf8ByteSize + header.utf8ByteSize + 2)
  ((parser version).run integers).run' 0

end Parse

def ProofFile.parse [Army] : String → Option ProofFile := Parse.run Parse.file

/-- The army that a proof file says it is about. -/
def Army.parse (text : String) : Option Army := (Parse.run Parse.fairies text).map (⟨·⟩)

end Ich
