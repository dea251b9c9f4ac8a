import Morris.Certificate

/-! The checker. `Morris.Theorem` proves it sound. -/
namespace Morris
namespace Certificate
variable (c : Certificate) (g : Game) (b : Board)

def numbering (symmetry : Symmetry) (p : Point) : Nat := symmetry.apply (c.names.idxOf p)

/-- Each symmetry keeps the board, and two in a row make a third. -/
def Symmetric : Prop :=
  ∀ s ∈ c.symmetries, b.Fits g (c.numbering s) ∧
    ∀ t ∈ c.symmetries, ∃ u ∈ c.symmetries, ∀ p ∈ g.points, t.apply (c.numbering s p) = c.numbering u p

instance : Decidable (c.Symmetric g b) := by unfold Symmetric; infer_instance

/-- Whether the certificate lists an image of the position. -/
@[inline] def lists (pos : Bits) : Bool :=
  (c.find pos).any fun (s, place) => c.symmetries[s]?.any fun symmetry => c.keys[place]?.any fun key =>
    let listed := Bits.ofKey key
    listed.mover == symmetry.image pos.mover && listed.other == symmetry.image pos.other &&
      listed.moverHand == pos.moverHand && listed.otherHand == pos.otherHand

/-- Whether the mover has a move that wins at once, or that leads to a listed position. -/
def hasReply (pos : Bits) : Bool := b.anyMove pos fun next => b.over next || c.lists next

/-- Whether the mover of a listed position has a move to which there is no such reply. -/
def fails (key : Nat) : Bool := b.anyMove (Bits.ofKey key) fun next => !c.hasReply b next

/-- The first listed position that fails. The positions are dealt to tasks, which use every processor. -/
def firstFailure : Option Nat :=
  let tasks := (List.range (c.keys.size / 65536 + 1)).map fun task =>
    Task.spawn fun _ => (c.keys.extract (65536 * task) (65536 * task + 65536)).find? (c.fails b)
  tasks.findSome? Task.get

def describe (pos : Bits) : String :=
  let side (men hand : Nat) := s!"{(members men).filterMap (c.names[·]?)} and {hand} in hand"
  s!"the side with {side pos.mover pos.moverHand} is to move, against {side pos.other pos.otherHand}"

/-- Returns the cause if the certificate does not prove the draw. -/
def fault : Option String :=
  let b := Board.of g c.names
  let start : Bits := ⟨0, 0, g.men, g.men⟩
  if ¬ c.Symmetric g b then some "the file's points and symmetries are not those of the board"
  else if ¬ c.lists start then some "the start is not listed"
  else if ¬ c.hasReply b start then some "no first move leads to a listed position"
  else (c.firstFailure b).map fun key => s!"a move has no listed reply where {c.describe (Bits.ofKey key)}"

end Certificate

/-- Returns the number of positions that prove the draw, or else the cause of the refusal. -/
def check (name : String) (g : Game) (file : ByteArray) : Except String Nat :=
  match Certificate.read name file with
  | .error cause => .error cause
  | .ok certificate =>
    match certificate.fault g with
    | some cause => .error cause
    | none => .ok certificate.keys.size

end Morris
