import Ich.Check
import Ich.Parse
/-! `lake exe verify FILE…` says of each proof file whether the checker accepts it. -/

open Ich

def main (paths : List String) : IO UInt32 := do
  let mut status := 0
  for path in paths do
    let accepted := (String.fromUTF8? (← IO.FS.readBinFile path)).any fun text =>
      (Army.parse text).any fun army => (@ProofFile.parse army text).any (@ProofFile.check army)
    IO.println s!"{if accepted then "accepted" else "rejected"} {path}"
    (← IO.getStdout).flush
    if !accepted then status := 1
  return status
