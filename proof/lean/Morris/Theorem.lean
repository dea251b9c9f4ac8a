import Morris.Checker
import Morris.Refinement
import Morris.Strategy

/-! If the checker accepts any file, the game is a draw: see `check_sound`, at the end. -/
namespace Morris

variable {g : Game} {b : Board} {c : Certificate} {pos : Position} {s : Symmetry}

theorem Board.Fits.image_setOf {number after : Point → Nat} (fits : b.Fits g number) {men : List Point}
    (onBoard : men ⊆ g.points) (composed : ∀ p ∈ g.points, s.apply (number p) = after p) :
    s.image (setOf number men) = setOf after men := by
  refine bitboard_ext fun i => ?_
  have := fun p (hp : p ∈ men) => composed p (onBoard hp)
  simp only [Symmetry.image, image_eq, testBit_setOf, fits.mem_members_iff onBoard]
  grind

namespace Certificate

/-- The position is listed, under the numbering of one of the symmetries. -/
def Lists (c : Certificate) (pos : Position) : Prop :=
  ∃ s ∈ c.symmetries, ∃ key ∈ c.keys, Bits.ofKey key = pos.bits (c.numbering s)

/-- The closed set that a certificate stands for. -/
def Safe (c : Certificate) (g : Game) (pos : Position) : Prop := g.Valid pos ∧ (g.Over pos ∨ c.Lists pos)

theorem of_lists {bits : Bits} (listed : c.lists bits) : ∃ t ∈ c.symmetries, ∃ key ∈ c.keys,
    Bits.ofKey key = ⟨t.image bits.mover, t.image bits.other, bits.moverHand, bits.otherHand⟩ := by
  simp only [lists, Option.any_eq_true, Bool.and_eq_true, beq_iff_eq] at listed
  obtain ⟨_, _, t, ht, key, hkey, ⟨⟨mover, other⟩, moverHand⟩, otherHand⟩ := listed
  exact ⟨t, Array.mem_of_getElem? ht, key, Array.mem_of_getElem? hkey, by
    rw [← mover, ← other, ← moverHand, ← otherHand]⟩

theorem lists_sound (symmetric : c.Symmetric g b) (hs : s ∈ c.symmetries) (valid : g.Valid pos)
    (listed : c.lists (pos.bits (c.numbering s))) : c.Lists pos := by
  obtain ⟨t, ht, key, hkey, same⟩ := of_lists listed
  obtain ⟨fits, group⟩ := symmetric s hs
  obtain ⟨u, hu, composed⟩ := group t ht
  refine ⟨u, hu, key, hkey, ?_⟩
  simpa only [Position.bits, fits.image_setOf valid.1.2 composed, fits.image_setOf valid.2.2 composed] using same

theorem hasReply_sound (symmetric : c.Symmetric g b) (hs : s ∈ c.symmetries) (valid : g.Valid pos)
    (replies : c.hasReply b (pos.bits (c.numbering s))) : g.CanReach (c.Safe g) pos := by
  have fits := (symmetric s hs).1
  obtain ⟨next, move, good⟩ := (fits.anyMove_iff valid).mp replies
  have valid := move.valid valid
  exact ⟨next, move, valid, (Bool.or_eq_true_iff.mp good).imp (fits.over_iff valid).mp (lists_sound symmetric hs valid)⟩

theorem firstFailure_sound (passes : c.firstFailure b = none) {key : Nat} (listed : key ∈ c.keys) :
    ¬ c.fails b key := by
  obtain ⟨i, _, rfl⟩ := Array.getElem_of_mem listed
  simp only [firstFailure, List.findSome?_eq_none_iff, List.forall_mem_map, List.mem_range] at passes
  refine Array.find?_eq_none.mp (passes (i / 65536) (by omega)) _ (Array.mem_extract_iff_getElem.mpr ?_)
  exact ⟨i % 65536, by omega, by simp only [Nat.div_add_mod]⟩

theorem closed (symmetric : c.Symmetric g b) (passes : c.firstFailure b = none) : g.Closed (c.Safe g) := by
  rintro pos ⟨valid, over | ⟨s, hs, key, listed, same⟩⟩ next move
  · cases move <;> contradiction
  · have answered := firstFailure_sound passes listed
    rw [fails, same, (symmetric s hs).1.anyMove_iff valid] at answered
    exact hasReply_sound symmetric hs (move.valid valid) (by grind)

theorem isDraw (sound : c.fault g = none) : g.IsDraw := by
  have guarded {needed : Prop} [Decidable needed] {cause : String} {rest}
      (passed : (if ¬ needed then some cause else rest) = none) : needed ∧ rest = none := by grind
  obtain ⟨symmetric, sound⟩ := guarded sound
  obtain ⟨black, sound⟩ := guarded sound
  obtain ⟨white, sound⟩ := guarded sound
  have passes := Option.map_eq_none_iff.mp sound
  have valid : g.Valid g.start := by simp [Game.Valid, Game.Holds, Game.start]
  obtain ⟨s, hs, _⟩ := of_lists black
  exact (closed symmetric passes).isDraw ⟨valid, .inr (lists_sound symmetric hs valid black)⟩
    (hasReply_sound symmetric hs valid white)

end Certificate

theorem check_sound (name : String) (game : Game) (file : ByteArray) (positions : Nat) :
    check name game file = .ok positions → game.IsDraw := by
  fun_cases check name game file <;> intro accepted
  · contradiction
  · contradiction
  · exact Certificate.isDraw ‹_›

/-- info: 'Morris.check_sound' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms check_sound

end Morris
