import Morris.Theorem

open Morris

def run : List String → IO Unit
  | [name, path] => do
    let some game := games.lookup name | throw (.userError s!"the game must be one of {games.map (·.1)}")
    let positions ← IO.ofExcept (check name game (← IO.FS.readBinFile path))
    IO.println s!"PROVED: {name} is a draw, by {positions} positions."
  | _ => throw (.userError "usage: check GAME FILE")

def main (arguments : List String) : IO UInt32 := do
  try
    run arguments
    return 0
  catch cause =>
    IO.eprintln s!"NOT PROVED: {cause}"
    return 1
