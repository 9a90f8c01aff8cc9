import Ich.Listing
/-! The checker. It has one line or so for each rule of a proof, and searches for nothing but refutations. -/

namespace Ich
open Formula
variable [Army]

namespace Goal

/-- That the goal `known` is not enough for the goal `wanted`. -/
def fallsShort : (known wanted : Goal Bound) → Formula
  | atMost u, atMost v => v.less u
  | atLeast u, atLeast v => u.less v
  | noValue, atLeast _ | noValue, noValue => ff
  | _, _ => tt

/-- What must hold after a move of a side for the goal to hold before it. Only White's moves count. -/
def after (goal : Goal Bound) : Side → Goal Bound
  | .white => goal.map Bound.pred
  | .black => goal

def instantiate (goal : Goal Bound) (arguments : List Form) : Goal Bound :=
  goal.map (List.map (Form.subst (argumentsFor arguments)))

/-- Whether the goal asks for one good move of that side, and not for all. -/
def isChosenBy : Goal β → Side → Bool
  | atMost _, .white | atLeast _, .black | noValue, .black | notStalemated, _ => true
  | _, _ => false

/-- Whether the goal is Black's: that White does not win so soon, or at all. -/
def isDefence : Goal β → Bool
  | atLeast _ | noValue => true
  | _ => false

end Goal

/-- The statements of a file, and the place of the one that is being proved. -/
structure Lemmas where
  statements : Array Statement
  current : Nat

/-- Checks a rule that `Case.refine` does not follow, and hands the proofs under it to `check`. -/
def checkRule (lemmas : Lemmas) (check : Goal Bound → Case → Proof → Bool) (goal : Goal Bound) (C : Case) :
    Proof → Bool
  | .trivial =>
    match goal.after C.turn with
    | .atLeast bound => C.facts.refute (Bound.less [] bound)
    | _ => false
  | .illegal attack => !(goal matches .legal) && (C.sureGait true attack).isSome
  | .weaken stronger proof =>
    goal.isOnValues && stronger.isOnValues && C.knowsGoal stronger &&
    C.facts.refute (stronger.fallsShort goal) && check stronger C proof
  | .limit e proof =>
    match goal with
    | .atLeast bound =>
      0 < e && e < Coefficients.width && C.facts.refute (Bound.ltBelow [] bound e) &&
      check (.atLeast (bound.approximation e (.var C.next))) ((C.withVariables 1).assume [⟨.nonneg, .var C.next⟩]) proof
    | _ => false
  | .use j arguments =>
    lemmas.statements[j]?.any fun S =>
      goal.isOnValues && S.goal.isOnValues && (C.moved || j < lemmas.current) &&
      C.facts.refute ((S.goal.instantiate arguments).fallsShort goal) && C.isInstance S arguments
  | .move play legal next =>
    goal.isChosenBy C.turn &&
    (C.sureGait false play).any fun g =>
      let after := C.after g play.source play.length
      check .legal after legal && (!goal.isOnValues || check (goal.after C.turn) after next)
  | .attack outcomes =>
    goal.isOnValues && goal.isChosenBy C.turn &&
    C.fight.any fun f =>
      f.table.attacker == C.turn &&
      allPairs (fun after (legal, next) => check .legal after legal && check (goal.after C.turn) after next)
        (C.outcomes f.passed) outcomes
  | .every moves => C.turn == .white && goal.isDefence && C.everyMove false moves (check (goal.after .white))
  | .loses alive moves =>
    match goal with
    | .atMost bound =>
      C.turn == .black && C.facts.refute bound.hasNegative && check .notStalemated C alive &&
      C.everyMove false moves (check goal)
    | _ => false
  | .stalemate legal moves =>
    C.turn == .black && goal.isDefence && check .legal C.passed legal && C.everyMove false moves (check .illegal)
  | .check proof => (goal matches .notStalemated) && check .illegal C.passed proof
  | .safe attacks => (goal matches .legal) && C.everyMove true attacks fun _ _ => false
  | _ => false

def checkProof (lemmas : Lemmas) : (depth : Nat) → Goal Bound → Case → Proof → Bool
  | 0, _, _, _ => false
  | depth + 1, goal, C, proof =>
    Case.refine System.fuel goal.isOnValues (checkRule lemmas (checkProof lemmas depth) goal) C proof

namespace Statement

/-- Where its proof starts. -/
def start (S : Statement) : Case :=
  Case.assume { S with next := firstParameter + S.parameters, facts := {}, unfocused := S.pattern, moved := false } S.guard

def isWellFormed (S : Statement) : Bool :=
  let C := S.start
  C.knowsGuard S.guard && C.knowsGoal S.goal && S.pattern.within C.next &&
  S.families.all (fun F => S.goal.isOnValues && F.anchors.all (·.1.within C.next) && F.budget.all C.knows) &&
  S.fight.all (fun f => S.goal.isOnValues && C.knowsMove f.anchor f.clock) &&
  match S.goal with
  | .atMost bound => C.facts.refute bound.hasNegative
  | _ => true

end Statement

/-- Whether each statement of the file is proved. They are checked side by side. -/
def ProofFile.check (file : ProofFile) : Bool :=
  let statements := file.statements.map (·.1)
  let tasks := file.statements.toList.zipIdx.map fun ((S, proof), i) =>
    Task.spawn fun _ => S.isWellFormed && checkProof ⟨statements, i⟩ System.fuel S.goal S.start proof
  file.conclusions.all (· < statements.size) && tasks.all (·.get)

end Ich
