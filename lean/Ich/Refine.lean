import Ich.Case
/-! The rules that make no move: they split a case, or add to what is known of its boards. -/

namespace Ich
open Formula
variable [Army]

/-- Whether the lists are of one length, and each pair passes. -/
@[specialize] def allPairs (passes : α → β → Bool) : List α → List β → Bool
  | [], [] => true
  | a :: as, b :: bs => passes a b && allPairs passes as bs
  | _, _ => false

/-- That a coordinate, or its opposite, is greater than all the limits. -/
def Point.isPast (p : Point) (limits : List Form) : Formula :=
  any (fun f => all (lt · f) limits) [p.x, p.x.scale (-1), p.y, p.y.scale (-1)]

namespace Case

def knowsPoint (C : Case) (p : Point) : Bool := C.knows p.x && C.knows p.y

def isAnchor (C : Case) (kind : CellKind) (p : Point) : Bool := C.facts.prove ((C.family kind).anchors.has p)

/-- The boards on which one cell is in a state. It leaves its family, and takes its weight with it. -/
def inState (C : Case) (kind : CellKind) (anchor : Point) (s : State) : Case :=
  let arguments := variablesFrom C.next s.parameters
  let ground : Layer := (kind.region.guards (Point.anywhere.minus anchor)).map (⟨·, .only .empty, true⟩)
  let rest := (C.family kind).remove anchor (s.weightFor arguments)
  let placed := { C.withVariables s.parameters with pattern := s.patternAt anchor arguments ++ ground :: C.pattern }
  (placed.withFamily rest).assume (s.guardFor arguments ++ rest.budget.naturalGuard)

/-- Whether each board is in the state at the anchor. -/
def isInState (C : Case) (kind : CellKind) (anchor : Point) (s : State) (arguments : List Form) : Bool :=
  let p := Point.named C.next
  C.knowsPoint anchor && arguments.all C.knows && arguments.length == s.parameters &&
  C.facts.prove (ofGuard (s.guardFor arguments)) &&
  C.facts.includes [C.pattern] (s.patternAt anchor arguments) p (kind.region.guards (p.minus anchor))

/-- With these anchors in place of the old ones, and with new variables for their budget. -/
def withAnchors (C : Case) (kind : CellKind) (anchors : List Guard) : Case :=
  let budget : Bound := variablesFrom C.next kind.width
  ((C.withVariables kind.width).withFamily ⟨kind, anchors.map (·, true), budget⟩).assume budget.naturalGuard

/-- The fight that some entries give, if they are right and the window fits the last. -/
def enter (C : Case) (A : Arena) (anchor : Point) (entries : List Entry) : Option Fight :=
  let fits : Won → Bool := fun (w, _) =>
    A.table.squares.zipIdx.all fun (d, i) => C.surely (anchor.plus d) ((w.get i).testBit ·.bit)
  ((A.solve #[] entries).filter fits).map fun (_, clock) => ⟨A.table, anchor, A.table.attacker, .const clock⟩

/-- Follows `Cases`, `Quotient` and `Focus`, and if it `learns` also `Fold`, `Gather` and `Enter`. It hands on each
other rule. -/
def refine : (depth : Nat) → (learns : Bool) → (rule : Case → Proof → Bool) → Case → Proof → Bool
  | 0, _, _, _, _ => false
  | depth + 1, learns, rule, C, proof =>
    let onwards := refine depth learns rule
    match proof, learns with
    | .cases cases, _ =>
      C.facts.prove (any (ofGuard ·.1) cases) &&
      cases.all fun (guard, proof) => C.knowsGuard guard && onwards (C.assume guard) proof
    | .quotient t m proof, _ =>
      C.knows t && 0 < m && onwards ((C.withVariables 1).assume (quotientGuard C.next t m)) proof
    | .focus kind anchor proofs, _ =>
      C.knowsPoint anchor && C.isAnchor kind anchor && allPairs (onwards <| C.inState kind anchor ·) kind.states proofs
    | .fold kind anchor j arguments proof, true =>
      kind.states[j]?.any fun s =>
        C.isInState kind anchor s arguments &&
        onwards (C.withFamily ((C.family kind).insert anchor (s.weightFor arguments))) proof
    | .gather kind anchors limits each proof, true =>
      let p := Point.named C.next
      let gathers (guard : Guard) (proof : Proof) :=
        let D := (C.withVariables 2).assume (p.putInto guard)
        guard.within C.next && (kind.width == 0 || D.facts.refute (p.isPast limits)) &&
        refine depth true (fun E _ => E.isAnchor kind p) D proof
      limits.all C.knows && allPairs gathers anchors each && onwards (C.withAnchors kind anchors) proof
    | .enter arena anchor entries proof, true =>
      C.knowsPoint anchor && (C.enter arena anchor entries).any fun fight => onwards (C.withFight (some fight)) proof
    | proof, _ => rule C proof

end Case
end Ich
