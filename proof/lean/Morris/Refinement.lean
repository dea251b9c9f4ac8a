import Morris.Board

/-! The moves on bitboards are exactly the moves of the rule book: see `anyMove_iff`. -/
namespace Morris

/-- The men stand on the board, each on a point of its own. -/
def Game.Holds (g : Game) (men : List Point) : Prop := men.Nodup ∧ men ⊆ g.points

def Game.Valid (g : Game) (pos : Position) : Prop := g.Holds pos.mover.men ∧ g.Holds pos.other.men

variable {g : Game} {b : Board} {number : Point → Nat} {pos next : Position} {men : List Point} {p : Point}

theorem Game.Holds.erase (held : g.Holds men) (p : Point) : g.Holds (men.erase p) :=
  ⟨held.1.erase p, fun _ h => held.2 (List.mem_of_mem_erase h)⟩

theorem Game.Holds.cons (held : g.Holds men) (onBoard : p ∈ g.points) (free : p ∉ men) : g.Holds (p :: men) :=
  ⟨List.nodup_cons.mpr ⟨free, held.1⟩, List.cons_subset.mpr ⟨onBoard, held.2⟩⟩

theorem Game.Step.holds {side : Side} (step : g.Step pos p side) (valid : g.Valid pos) :
    p ∈ g.points ∧ g.Holds side.men := by
  cases step with
  | place _ vacant => exact ⟨vacant.1, valid.1.cons vacant.1 vacant.2.1⟩
  | slide man _ _ vacant | fly man _ _ vacant =>
    exact ⟨vacant.1, (valid.1.erase man).cons vacant.1 (vacant.2.1 ∘ List.mem_of_mem_erase)⟩

theorem Game.Move.valid (move : g.Move pos next) (valid : g.Valid pos) : g.Valid next := by
  cases move with
  | quiet _ step => exact ⟨valid.2, (step.holds valid).2⟩
  | capture man _ step => exact ⟨valid.2.erase man, (step.holds valid).2⟩

namespace Board.Fits
variable (fits : b.Fits g number)
include fits

theorem testBit_iff (onBoard : men ⊆ g.points) (hp : p ∈ g.points) :
    (setOf number men).testBit (number p) ↔ p ∈ men :=
  testBit_setOf.trans ⟨fun ⟨q, hq, same⟩ => fits.distinct q (onBoard hq) p hp same ▸ hq, fun h => ⟨p, h, rfl⟩⟩

theorem mem_members_iff (onBoard : men ⊆ g.points) {i : Nat} :
    i ∈ members (setOf number men) ↔ ∃ p ∈ men, number p = i := by
  rw [mem_members, testBit_setOf]
  exact ⟨And.right, fun ⟨p, hp, h⟩ => ⟨h ▸ fits.small p (onBoard hp), p, hp, h⟩⟩

theorem any_members (onBoard : men ⊆ g.points) {good : Nat → Bool} :
    (members (setOf number men)).any good ↔ ∃ p ∈ men, good (number p) := by
  simp only [List.any_eq_true, fits.mem_members_iff onBoard]
  grind

theorem length_members (held : g.Holds men) : (members (setOf number men)).length = men.length := by
  have nodup : (men.map number).Nodup := List.pairwise_map.mpr <| held.1.imp_of_mem
    fun hp hq differ same => differ (fits.distinct _ (held.2 hp) _ (held.2 hq) same)
  have perm := (List.perm_ext_iff_of_nodup (nodup_members (setOf number men)) nodup).mpr
    fun i => by rw [fits.mem_members_iff held.2, List.mem_map]
  simpa using perm.length_eq

theorem setOf_erase (held : g.Holds men) (hp : p ∈ men) :
    setOf number (men.erase p) = without (setOf number men) (bit (number p)) := by
  refine bitboard_ext fun i => ?_
  simp only [testBit_without, testBit_setOf, held.1.mem_erase_iff, testBit_bit, decide_eq_true_eq]
  have distinct := fun q hq => fits.distinct q (held.2 hq) p (held.2 hp)
  grind

theorem inMill_iff (onBoard : men ⊆ g.points) (hp : p ∈ g.points) :
    b.inMill (setOf number men) (number p) ↔ g.InMill men p := by
  have subset (line) (drawn : line ∈ g.lines) : isSubset (setOf number line) (setOf number men) ↔ line ⊆ men := by
    have member (q) (hq : q ∈ line) := fits.testBit_iff onBoard (List.mem_flatten_of_mem drawn hq)
    rw [isSubset_iff]
    exact ⟨fun h q hq => (member q hq).mp (h _ (testBit_setOf.mpr ⟨q, hq, rfl⟩)),
      fun h i hi => have ⟨q, hq, same⟩ := testBit_setOf.mp hi; same ▸ (member q hq).mpr (h hq)⟩
  rw [inMill, (fits.mills p hp).any_eq, Game.millsThrough, Game.InMill, List.any_map, List.any_filter,
    List.any_eq_true]
  exact exists_congr fun line => and_congr_right fun drawn => by simp [subset line drawn, and_assoc]

theorem any_takeable (onBoard : men ⊆ g.points) {good : Nat → Bool} :
    b.anyTakeable (setOf number men) good ↔ ∃ p, g.Takeable men p ∧ good (number p) := by
  have mill := fun p (hp : p ∈ men) => fits.inMill_iff onBoard (onBoard hp)
  have someLoose := fits.any_members onBoard (good := (!b.inMill (setOf number men) ·))
  simp only [anyTakeable, anyMember_eq, Game.Takeable]
  rw [fits.any_members onBoard]
  generalize (members (setOf number men)).any _ = found at someLoose
  grind

theorem over_iff (valid : g.Valid pos) : b.over (pos.bits number) ↔ g.Over pos := by
  have mill := fun p (hp : p ∈ pos.other.men) => fits.inMill_iff valid.2.2 (valid.2.2 hp)
  simp only [over, anyMember_eq, count_eq, Position.bits, Game.Over, fits.length_members valid.1,
    fits.millWins, Bool.or_eq_true, Bool.and_eq_true, fits.any_members valid.2.2]
  grind

theorem mem_vacant (valid : g.Valid pos) {i : Nat} :
    i ∈ members (without b.points (setOf number pos.mover.men ||| setOf number pos.other.men)) ↔
      ∃ p, g.Vacant pos p ∧ number p = i := by
  have mover := fun p => fits.testBit_iff (p := p) valid.1.2
  have other := fun p => fits.testBit_iff (p := p) valid.2.2
  have small := fits.small
  rw [mem_members, testBit_without, fits.points, testBit_setOf, Nat.testBit_or]
  grind [Game.Vacant]

theorem adjacent_iff {q : Point} (hp : p ∈ g.points) (hq : q ∈ g.points) :
    (b.neighbours (number p)).testBit (number q) ↔ g.Adjacent p q := by
  rw [fits.neighbours p hp, Game.neighbours, fits.testBit_iff List.filter_sublist.subset hq]
  simp [hq]

theorem anyStep_iff (valid : g.Valid pos) {good : Nat → Bitboard → Nat → Bool} :
    b.anyStep (pos.bits number) good ↔
      ∃ to side, g.Step pos to side ∧ good (number to) (setOf number side.men) side.hand := by
  have mem_and (s t : Bitboard) (i) : i ∈ members (s &&& t) ↔ i ∈ members s ∧ t.testBit i := by
    simp [mem_members, and_assoc]
  have erased := fun man (h : man ∈ pos.mover.men) => fits.setOf_erase valid.1 h
  have adjacent := fun man (h : man ∈ pos.mover.men) to (vacant : g.Vacant pos to) =>
    fits.adjacent_iff (valid.1.2 h) vacant.1
  simp only [anyStep, anyMember_eq, count_eq, Position.bits, fits.length_members valid.1, fits.flying]
  constructor
  · intro found
    by_cases hand : pos.mover.hand > 0
    · simp only [hand, if_true, List.any_eq_true, fits.mem_vacant valid] at found
      obtain ⟨_, ⟨to, vacant, rfl⟩, found⟩ := found
      exact ⟨to, _, .place hand vacant, found⟩
    · simp only [hand, if_false, fits.any_members valid.1.2] at found
      obtain ⟨man, own, found⟩ := found
      obtain ⟨i, target, found⟩ := List.any_eq_true.mp found
      rw [← erased man own] at found
      split at target
      next flies =>
        obtain ⟨to, vacant, rfl⟩ := (fits.mem_vacant valid).mp target
        exact ⟨to, _, .fly man (by omega) own vacant (by simp_all) (by simp_all), found⟩
      next =>
        obtain ⟨⟨to, vacant, rfl⟩, beside⟩ := ((mem_and ..).mp target).imp_left (fits.mem_vacant valid).mp
        exact ⟨to, _, .slide man (by omega) own vacant ((adjacent man own to vacant).mp beside), found⟩
  · rintro ⟨to, side, step, found⟩
    have target (vacant : g.Vacant pos to) := (fits.mem_vacant valid).mpr ⟨to, vacant, rfl⟩
    cases step with
    | place hand vacant => simpa only [hand, if_true] using List.any_eq_true.mpr ⟨_, target vacant, found⟩
    | slide man hand own vacant | fly man hand own vacant =>
      simp only [hand, Nat.lt_irrefl, if_false, fits.any_members valid.1.2]
      refine ⟨man, own, List.any_eq_true.mpr ⟨number to, ?_, erased man own ▸ found⟩⟩
      have := target vacant
      have := adjacent man own to vacant
      split <;> simp_all

theorem anyMove_iff (valid : g.Valid pos) {good : Bits → Bool} :
    b.anyMove (pos.bits number) good ↔ ∃ next, g.Move pos next ∧ good (next.bits number) := by
  have mill {to side} (step : g.Step pos to side) := fits.inMill_iff (step.holds valid).2.2 (step.holds valid).1
  have erased {man} (takeable : g.Takeable pos.other.men man) := fits.setOf_erase valid.2 takeable.1
  rw [anyMove, Bool.and_eq_true, fits.anyStep_iff valid, Bool.not_eq_true', ← Bool.not_eq_true,
    fits.over_iff valid, fits.millWins]
  constructor
  · rintro ⟨playing, to, side, step, found⟩
    have := mill step
    split at found
    · obtain ⟨man, takeable, found⟩ := (fits.any_takeable valid.2.2).mp found
      refine ⟨_, .capture man playing step (by grind) (by grind) takeable, ?_⟩
      simpa only [Position.bits, erased takeable] using found
    · exact ⟨_, .quiet playing step (by grind), found⟩
  · rintro ⟨next, move, found⟩
    cases move with
    | quiet playing step quiet =>
      have := mill step
      exact ⟨playing, _, _, step, by rwa [if_neg (by grind)]⟩
    | capture man playing step takes closed takeable =>
      have := mill step
      refine ⟨playing, _, _, step, ?_⟩
      rw [if_pos (by grind)]
      exact (fits.any_takeable valid.2.2).mpr
        ⟨man, takeable, by simpa only [Position.bits, erased takeable] using found⟩

end Board.Fits
end Morris
