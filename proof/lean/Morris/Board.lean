import Morris.Rules
import Morris.Bitboard

/-! The rules on bitboards. `Morris.Refinement` proves that they are those of `Morris.Rules`. -/
namespace Morris

/-- A position without its turn, whose points have numbers. -/
structure Bits where
  (mover other : Bitboard)
  (moverHand otherHand : Nat)

def Position.bits (number : Point → Nat) (pos : Position) : Bits :=
  ⟨setOf number pos.mover.men, setOf number pos.other.men, pos.mover.hand, pos.other.hand⟩

instance (g : Game) (p q : Point) : Decidable (g.Adjacent p q) := by unfold Game.Adjacent; infer_instance

def Game.neighbours (g : Game) (number : Point → Nat) (p : Point) : Bitboard :=
  setOf number (g.points.filter (g.Adjacent p ·))

def Game.millsThrough (g : Game) (number : Point → Nat) (p : Point) : List Bitboard :=
  (g.lines.filter fun line => line.length = 3 ∧ p ∈ line).map (setOf number)

/-- A game's board, with tables by the number of a point. -/
structure Board where
  points : Bitboard
  neighbourTable : Array Bitboard
  millTable : Array (List Bitboard)
  (flying millWins : Bool)

namespace Board
variable (b : Board)

@[inline] def neighbours (i : Nat) : Bitboard := b.neighbourTable.getD i 0
@[inline] def millsThrough (i : Nat) : List Bitboard := b.millTable.getD i []

/-- The board is that of the game, when its points have these numbers. A symmetric board has several such
numberings, which is all that the proof needs to know of symmetry. -/
structure Fits (g : Game) (number : Point → Nat) : Prop where
  distinct : ∀ p ∈ g.points, ∀ q ∈ g.points, number p = number q → p = q
  small : ∀ p ∈ g.points, number p < 24
  points : b.points = setOf number g.points
  neighbours : ∀ p ∈ g.points, b.neighbours (number p) = g.neighbours number p
  mills : ∀ p ∈ g.points, (b.millsThrough (number p)).Perm (g.millsThrough number p)
  flying : b.flying = g.flying
  millWins : b.millWins = g.millWins

instance (g : Game) (number : Point → Nat) : Decidable (b.Fits g number) :=
  decidable_of_iff (_ ∧ _ ∧ _ ∧ _ ∧ _ ∧ _ ∧ _)
    ⟨fun ⟨h₁, h₂, h₃, h₄, h₅, h₆, h₇⟩ => ⟨h₁, h₂, h₃, h₄, h₅, h₆, h₇⟩,
     fun h => And.intro h.1 <| .intro h.2 <| .intro h.3 <| .intro h.4 <| .intro h.5 <| .intro h.6 h.7⟩

/-- The board whose points are numbered by their places among `names`. -/
def of (g : Game) (names : List Point) : Board where
  points := setOf names.idxOf g.points
  neighbourTable := (names.map (g.neighbours names.idxOf)).toArray
  millTable := (names.map (g.millsThrough names.idxOf)).toArray
  flying := g.flying
  millWins := g.millWins

def inMill (men : Bitboard) (i : Nat) : Bool := (b.millsThrough i).any (isSubset · men)

/-- Whether some man that may be taken is `good`. -/
@[inline] def anyTakeable (men : Bitboard) (good : Nat → Bool) : Bool :=
  let someLoose := anyMember men (!b.inMill men ·)
  anyMember men fun man => !(someLoose && b.inMill men man) && good man

@[inline] def over (pos : Bits) : Bool :=
  count pos.mover + pos.moverHand < 3 || (b.millWins && anyMember pos.other (b.inMill pos.other))

/-- Whether some step is `good`, given the point that it reaches, and the mover's men and hand after it. -/
@[inline] def anyStep (pos : Bits) (good : Nat → Bitboard → Nat → Bool) : Bool :=
  let vacant := without b.points (pos.mover ||| pos.other)
  if pos.moverHand > 0 then
    anyMember vacant fun to => good to (pos.mover ||| bit to) (pos.moverHand - 1)
  else
    let flies := b.flying && count pos.mover == 3
    anyMember pos.mover fun man => anyMember (if flies then vacant else vacant &&& b.neighbours man) fun to =>
      good to (without pos.mover (bit man) ||| bit to) 0

/-- Whether some move leads to a position that is `good`. It stops at the first, and builds no list. -/
@[inline] def anyMove (pos : Bits) (good : Bits → Bool) : Bool :=
  !b.over pos && b.anyStep pos fun to men hand =>
    if !b.millWins && b.inMill men to then
      b.anyTakeable pos.other fun man => good ⟨without pos.other (bit man), men, pos.otherHand, hand⟩
    else
      good ⟨pos.other, men, pos.otherHand, hand⟩

end Board
end Morris
