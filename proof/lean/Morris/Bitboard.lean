/-! Sets of the numbers below 24, as the bits of a number. Each table here is proved equal to its function. -/
namespace Morris

abbrev Bitboard := Nat

def tabulate {α} (size : Nat) (f : Nat → α) : Array α := Array.ofFn (n := size) (f ·)

/-- Reads `f i` from a table of `f`, if the table reaches that far. -/
@[inline] def lookUp {α} (table : Array α) (f : Nat → α) (i : Nat) : α :=
  if h : i < table.size then table[i] else f i

@[simp] theorem lookUp_tabulate {α} (size : Nat) (f : Nat → α) (i : Nat) :
    lookUp (tabulate size f) f i = f i := by
  simp [lookUp, tabulate]

def bitTable : Array Bitboard := tabulate 24 (2 ^ ·)

/-- The set of `i` alone. It comes from a table because Lean shifts left through its big numbers. -/
@[inline] def bit (i : Nat) : Bitboard := lookUp bitTable (2 ^ ·) i

@[simp] theorem testBit_bit (i j : Nat) : (bit i).testBit j = decide (i = j) := by
  simp [bit, bitTable, Nat.testBit_two_pow]

/-- The set of the numbers that `number` gives to the items of a list. -/
@[specialize] def setOf {α} (number : α → Nat) : List α → Bitboard
  | [] => 0
  | item :: rest => setOf number rest ||| bit (number item)

theorem testBit_setOf {α} {number : α → Nat} {items : List α} {i : Nat} :
    (setOf number items).testBit i ↔ ∃ item ∈ items, number item = i := by
  induction items <;> simp_all [setOf, or_comm]

theorem bitboard_ext {a b : Bitboard} (same : ∀ i, a.testBit i ↔ b.testBit i) : a = b :=
  Nat.eq_of_testBit_eq fun i => Bool.eq_iff_iff.mpr (same i)

def halfMembers (first : Nat) (half : Bitboard) : List Nat :=
  ((List.range 12).filter half.testBit).map (first + ·)

def lowTable : Array (List Nat) := tabulate 4096 (halfMembers 0)
def highTable : Array (List Nat) := tabulate 4096 (halfMembers 12)

@[inline] def lowMembers (set : Bitboard) : List Nat := lookUp lowTable (halfMembers 0) (set % 4096)
@[inline] def highMembers (set : Bitboard) : List Nat := lookUp highTable (halfMembers 12) (set >>> 12)

/-- The members of a set, ascending. -/
def members (set : Bitboard) : List Nat := lowMembers set ++ highMembers set

theorem members_eq (set : Bitboard) : members set = (List.range 24).filter set.testBit := by
  have low : (List.range 12).filter (set % 2 ^ 12).testBit = (List.range 12).filter set.testBit :=
    List.filter_congr fun i hi => by rw [Nat.testBit_mod_two_pow]; simp_all
  have high : (set >>> 12).testBit = set.testBit ∘ (12 + ·) := funext fun _ => Nat.testBit_shiftRight set
  rw [show 24 = 12 + 12 from rfl, List.range_add, List.filter_append, List.filter_map, ← low, ← high]
  simp [members, lowMembers, highMembers, lowTable, highTable, halfMembers]

theorem mem_members {set : Bitboard} {i : Nat} : i ∈ members set ↔ i < 24 ∧ set.testBit i := by
  simp [members_eq]

theorem nodup_members (set : Bitboard) : (members set).Nodup :=
  members_eq set ▸ List.nodup_range.filter _

/-! Joining the two halves of `members` takes memory, and most of the time. These three do without it. -/

@[inline] def anyMember (set : Bitboard) (good : Nat → Bool) : Bool :=
  (lowMembers set).any good || (highMembers set).any good

theorem anyMember_eq (set : Bitboard) (good : Nat → Bool) : anyMember set good = (members set).any good :=
  List.any_append.symm

def count (set : Bitboard) : Nat := (lowMembers set).length + (highMembers set).length

theorem count_eq (set : Bitboard) : count set = (members set).length := List.length_append.symm

@[inline] def image (f : Nat → Nat) (set : Bitboard) : Bitboard :=
  setOf f (lowMembers set) ||| setOf f (highMembers set)

theorem image_eq (f : Nat → Nat) (set : Bitboard) : image f set = setOf f (members set) :=
  bitboard_ext fun i => by simp [image, members, testBit_setOf, or_and_right, exists_or]

/-- The members of `a` that are not in `b`. -/
@[inline] def without (a b : Bitboard) : Bitboard := a ^^^ (a &&& b)

theorem testBit_without {a b : Bitboard} {i : Nat} : (without a b).testBit i ↔ a.testBit i ∧ ¬ b.testBit i := by
  simp only [without, Nat.testBit_xor, Nat.testBit_and]
  cases a.testBit i <;> simp

@[inline] def isSubset (a b : Bitboard) : Bool := a &&& b == a

theorem isSubset_iff {a b : Bitboard} : isSubset a b ↔ ∀ i, a.testBit i → b.testBit i := by
  rw [isSubset, beq_iff_eq]
  exact ⟨fun h i => by rw [← h]; simp, fun h => bitboard_ext fun i => by simpa using h i⟩

end Morris
