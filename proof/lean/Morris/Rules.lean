/-! The rules of morris, and what it means that a game is a draw. The theorem speaks of this file alone. -/
namespace Morris

/-- A point of the board, named like a square in chess. -/
abbrev Point := String

structure Game where
  /-- The lines drawn on the board, each with its points in order. -/
  lines : List (List Point)
  /-- The number of men that each player starts with, in hand. -/
  men : Nat
  /-- Whether a player who is down to three men may fly. -/
  flying : Bool := false
  /-- Whether a mill wins the game. Otherwise it takes a man. -/
  millWins : Bool := false

def threeRings : List (List Point) :=
  [["a7", "d7", "g7"], ["g7", "g4", "g1"], ["g1", "d1", "a1"], ["a1", "a4", "a7"],
   ["b6", "d6", "f6"], ["f6", "f4", "f2"], ["f2", "d2", "b2"], ["b2", "b4", "b6"],
   ["c5", "d5", "e5"], ["e5", "e4", "e3"], ["e3", "d3", "c3"], ["c3", "c4", "c5"],
   ["a4", "b4", "c4"], ["d7", "d6", "d5"], ["g4", "f4", "e4"], ["d1", "d2", "d3"]]
def twoRings : List (List Point) :=
  [["a5", "c5", "e5"], ["e5", "e3", "e1"], ["e1", "c1", "a1"], ["a1", "a3", "a5"],
   ["b4", "c4", "d4"], ["d4", "d3", "d2"], ["d2", "c2", "b2"], ["b2", "b3", "b4"],
   ["a3", "b3"], ["c5", "c4"], ["e3", "d3"], ["c1", "c2"]]
def grid : List (List Point) :=
  [["a1", "b1", "c1"], ["a2", "b2", "c2"], ["a3", "b3", "c3"],
   ["a1", "a2", "a3"], ["b1", "b2", "b3"], ["c1", "c2", "c3"]]

def games : List (String × Game) :=
  [("nine-mens-morris", { lines := threeRings, men := 9, flying := true }),
   ("six-mens-morris", { lines := twoRings, men := 6 }),
   ("five-mens-morris", { lines := twoRings, men := 5 }),
   ("nine-holes", { lines := grid, men := 3, millWins := true })]

inductive Player | white | black
def Player.opponent : Player → Player | white => black | black => white

/-- One player's men: the points that they stand on, and how many are still in hand. -/
structure Side where (men : List Point) (hand : Nat)
/-- Whose turn it is, that player's men, and the other player's. -/
structure Position where (turn : Player) (mover other : Side)

namespace Game
variable (g : Game)

def start : Position := ⟨.white, ⟨[], g.men⟩, ⟨[], g.men⟩⟩
def points : List Point := g.lines.flatten
def Vacant (pos : Position) (p : Point) : Prop := p ∈ g.points ∧ p ∉ pos.mover.men ∧ p ∉ pos.other.men
/-- Two points are adjacent if one comes straight after the other on a line. -/
def Adjacent (p q : Point) : Prop := ∃ line ∈ g.lines, [p, q] <:+: line ∨ [q, p] <:+: line
/-- A mill is a line of three points that are all held by one side's men. -/
def InMill (men : List Point) (p : Point) : Prop := ∃ line ∈ g.lines, line.length = 3 ∧ p ∈ line ∧ line ⊆ men
/-- A man in a mill may be taken only if all the men of its side are in mills. -/
def Takeable (men : List Point) (p : Point) : Prop := p ∈ men ∧ (¬ g.InMill men p ∨ ∀ q ∈ men, g.InMill men q)
/-- The mover may not go on with fewer than three men, nor against a mill that wins. -/
def Over (pos : Position) : Prop :=
  pos.mover.men.length + pos.mover.hand < 3 ∨ (g.millWins ∧ ∃ p ∈ pos.other.men, g.InMill pos.other.men p)

/-- `Step pos to side`: the mover can bring a man to the point `to`, and then has `side`. -/
inductive Step (pos : Position) (to : Point) : Side → Prop
  | place : pos.mover.hand > 0 → g.Vacant pos to → Step pos to ⟨to :: pos.mover.men, pos.mover.hand - 1⟩
  | slide (man : Point) : pos.mover.hand = 0 → man ∈ pos.mover.men → g.Vacant pos to → g.Adjacent man to →
      Step pos to ⟨to :: pos.mover.men.erase man, 0⟩
  | fly (man : Point) : pos.mover.hand = 0 → man ∈ pos.mover.men → g.Vacant pos to →
      g.flying → pos.mover.men.length = 3 → Step pos to ⟨to :: pos.mover.men.erase man, 0⟩

/-- `Move pos next`: a whole turn leads from `pos` to `next`. A step that closes a mill must take one man. -/
inductive Move (pos : Position) : Position → Prop
  | quiet {to side} : ¬ g.Over pos → g.Step pos to side → g.millWins ∨ ¬ g.InMill side.men to →
      Move pos ⟨pos.turn.opponent, pos.other, side⟩
  | capture {to side} (man : Point) : ¬ g.Over pos → g.Step pos to side → ¬ g.millWins → g.InMill side.men to →
      g.Takeable pos.other.men man → Move pos ⟨pos.turn.opponent, ⟨pos.other.men.erase man, pos.other.hand⟩, side⟩

/-- A player loses by having no move at their turn: the game is over, or all their men are blocked. -/
def HasLost (player : Player) (pos : Position) : Prop := pos.turn = player ∧ ¬ ∃ next, g.Move pos next

/-- A strategy chooses the next position from the present one. -/
abbrev Strategy := Position → Position

/-- The plays, latest position first, in which `player` follows `strategy` and the opponent does anything. -/
inductive Play (player : Player) (strategy : Strategy) : List Position → Prop
  | start : Play player strategy [g.start]
  | move {pos past next} : Play player strategy (pos :: past) → g.Move pos next →
      (pos.turn = player → next = strategy pos) → Play player strategy (next :: pos :: past)

/-- The player has a strategy that never loses, and whose choices are legal, however long the play. -/
def CannotBeBeaten (player : Player) : Prop :=
  ∃ strategy, ∀ pos past, g.Play player strategy (pos :: past) →
    ¬ g.HasLost player pos ∧ (pos.turn = player → g.Move pos (strategy pos))

def IsDraw : Prop := g.CannotBeBeaten .white ∧ g.CannotBeBeaten .black

end Game
end Morris
