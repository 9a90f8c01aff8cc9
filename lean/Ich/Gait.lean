import Ich.Point
/-! What the checker needs to know of the ways to move. -/

namespace Ich
open Formula

def Point.along (p : Point) (g : Gait) (k : Form) : Point := ⟨.addMul g.step.1 k p.x, .addMul g.step.2 k p.y⟩

/-- The gaits by which a side moves, or attacks. -/
def Side.gaits [Army] (side : Side) (attack : Bool) : List Gait :=
  if attack then (Ich.gaits side).filter (·.takes) else Ich.gaits side

/-- Whether a move may end on the cell. An attack ends on the other king, and no other move does. -/
def Gait.ends (g : Gait) (attack : Bool) (c : Cell) : Bool :=
  g.lands c && (c == .piece g.side.other .king) == attack

def Gait.hasLength (g : Gait) (k : Form) : Formula := if g.slides then le (.const 1) k else eq k (.const 1)

end Ich
