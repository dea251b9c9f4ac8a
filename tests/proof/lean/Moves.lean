import Morris.Certificate

/-! `moves GAME POINT...` reads the keys of positions, and writes a line for each with the keys after its moves.
They come from `Board.anyMove`, which `anyMove_iff` proves equal to the rules wherever the board `Fits`. -/
open Morris

/-- `anyMove` builds no list, so this notes each position that it is asked about. -/
@[noinline] unsafe def note (line : IO.Ref String) (next : Bits) : Bool :=
  unsafeBaseIO do line.modify (·.push ' ' ++ toString next.key); return false

unsafe def main : List String → IO UInt32
  | [] => pure 1
  | name :: names => do
    let some game := games.lookup name | return 1
    let board := Board.of game names
    unless board.Fits game names.idxOf do return 1
    let (input, output, line) := (← IO.getStdin, ← IO.getStdout, ← IO.mkRef "")
    repeat
      let text ← input.getLine
      if text.isEmpty then break
      let key := text.foldl (fun key c => if c.isDigit then 10 * key + (c.toNat - '0'.toNat) else key) 0
      if board.anyMove (.ofKey key) (note line) then return 1
      output.putStr ((← line.swap "").push '\n')
    return 0
