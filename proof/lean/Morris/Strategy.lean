import Morris.Rules

/-! Why a certificate proves a draw. This argument needs no bitboards and no symmetries. -/
namespace Morris.Game

variable {g : Game} {pos next : Position}

theorem Move.turn (move : g.Move pos next) : next.turn = pos.turn.opponent := by
  cases move <;> rfl

/-- The mover has a move into the set `safe`. -/
def CanReach (g : Game) (safe : Position → Prop) (pos : Position) : Prop := ∃ next, g.Move pos next ∧ safe next

/-- Whatever the mover does in a safe position, the other player can return to a safe one. -/
def Closed (g : Game) (safe : Position → Prop) : Prop :=
  ∀ pos, safe pos → ∀ next, g.Move pos next → g.CanReach safe next

/-- A player who always returns to a closed set always has a move. -/
theorem Closed.cannotBeBeaten {safe : Position → Prop} (closed : g.Closed safe) (player : Player)
    (ours : g.start.turn = player → g.CanReach safe g.start) (theirs : g.start.turn ≠ player → safe g.start) :
    g.CannotBeBeaten player := by
  have : Nonempty Position := ⟨g.start⟩
  let strategy : Strategy := fun pos => Classical.epsilon fun next => g.Move pos next ∧ safe next
  have returns {pos} (can : g.CanReach safe pos) : g.Move pos (strategy pos) ∧ safe (strategy pos) :=
    Classical.epsilon_spec can
  have invariant (play) (played : g.Play player strategy play) :
      ∀ pos ∈ play.head?, (pos.turn = player → g.CanReach safe pos) ∧ (pos.turn ≠ player → safe pos) := by
    induction played with
    | start => simpa using ⟨ours, theirs⟩
    | @move pos _ next _ move follows before =>
      obtain ⟨ours, theirs⟩ := before pos rfl
      have alternates : next.turn = player ↔ pos.turn ≠ player := by
        rw [move.turn]; cases pos.turn <;> cases player <;> simp [Player.opponent]
      rintro _ ⟨⟩
      refine ⟨fun turn => closed pos (theirs (alternates.mp turn)) next move, fun turn => ?_⟩
      have moved := Classical.not_not.mp (turn ∘ alternates.mpr)
      exact follows moved ▸ (returns (ours moved)).2
  refine ⟨strategy, fun pos past played => ?_⟩
  have legal (turn : pos.turn = player) := (returns ((invariant _ played pos rfl).1 turn)).1
  exact ⟨fun ⟨turn, stuck⟩ => stuck ⟨_, legal turn⟩, legal⟩

/-- One closed set serves both players: Black starts in it, and White moves into it. -/
theorem Closed.isDraw {safe : Position → Prop} (closed : g.Closed safe) (black : safe g.start)
    (white : g.CanReach safe g.start) : g.IsDraw :=
  ⟨closed.cannotBeBeaten .white (fun _ => white) (fun _ => black),
   closed.cannotBeBeaten .black (fun _ => white) (fun _ => black)⟩

/-- `IsDraw` can be false: with two men a side, White has lost at the start. -/
example : ¬ IsDraw { lines := threeRings, men := 2 } := by
  rintro ⟨⟨strategy, unbeaten⟩, _⟩
  refine (unbeaten _ _ .start).1 ⟨rfl, fun ⟨_, move⟩ => ?_⟩
  cases move <;> simp_all [Over, start]

end Morris.Game
