import Morris.Board

/-! Reads a certificate, and searches it. Nothing is proved of this file, and nothing need be: the theorem holds
for any `Certificate` at all, and the checker tests whatever a search claims to have found. -/
namespace Morris

/-- The number of each point's image. -/
abbrev Symmetry := Array Nat

@[inline] def Symmetry.apply (symmetry : Symmetry) (i : Nat) : Nat := symmetry.getD i 0

def Symmetry.image (symmetry : Symmetry) (set : Bitboard) : Bitboard := Morris.image symmetry.apply set

/-- A position as one number, whose digits are `other`, the two hands, and `mover`. -/
@[inline] def Bits.key (pos : Bits) : Nat :=
  (pos.other.toUInt64 <<< 32 ||| pos.moverHand.toUInt64 <<< 28 ||| pos.otherHand.toUInt64 <<< 24 |||
    pos.mover.toUInt64).toNat

@[inline] def Bits.ofKey (key : Nat) : Bits := ⟨key % 2 ^ 24, key >>> 32, key >>> 28 % 16, key >>> 24 % 16⟩

structure Certificate where
  /-- The points, in the order of their numbers. -/
  names : List Point
  symmetries : Array Symmetry
  /-- The positions, ascending. -/
  keys : Array Nat
  /-- By the other side's men: the place of the last key that has lesser men. -/
  before : Array Nat
  /-- The image of each half of a set under each symmetry, at `32 * half + 16 * isUpper + symmetry`. -/
  images : Array UInt32

namespace Certificate

/-- Returns the number at `offset`, and the offset after it. -/
@[inline] def readNumber (file : ByteArray) (offset : Nat) : Except String (UInt64 × Nat) := do
  let mut number : UInt64 := 0
  for i in [0:9] do
    let some byte := file[offset + i]? | throw "the file is cut short"
    number := number ||| (byte &&& 127).toUInt64 <<< (7 * i.toUInt64)
    if byte < 128 then return (number, offset + i + 1)
  throw "the file is garbled: a number is too long"

/-- Spreads the bits of `packed` over the points that `taken` leaves free. -/
def unpack (packed taken : UInt64) : UInt64 :=
  let openGap (set : UInt64) (i : Nat) := set + (set >>> i.toUInt64 <<< i.toUInt64)
  (highMembers taken.toNat).foldl openGap ((lowMembers taken.toNat).foldl openGap packed)

def readKeys (file : ByteArray) (start points : Nat) : Except String (Array Nat) := do
  let mut keys := Array.emptyWithCapacity file.size
  let mut (number, offset) := ((0 : UInt64), start)
  for _ in [0:file.size] do
    let (gap, next) ← readNumber file offset
    (number, offset) := (number + gap, next)
    let mover := unpack (number &&& 0xFFFFFF) (number >>> 32)
    if number == (1 : UInt64) <<< 56 then break
    if gap == 0 || (mover ||| number >>> 32) >>> points.toUInt64 != 0 then
      throw "the file is garbled: a position is repeated, or off the board"
    keys := keys.push (number >>> 24 <<< 24 ||| mover).toNat
  if offset < file.size then throw "the file goes on after its end"
  return keys

/-- The place of the last key that is at most `key`, among `size` keys from `first`. -/
def search (keys : Array Nat) (key first size : Nat) : Nat :=
  if size ≤ 1 then first
  else search keys key (if keys.getD (first + size / 2) 0 ≤ key then first + size / 2 else first) (size - size / 2)

def read (name : String) (file : ByteArray) : Except String Certificate := do
  let some length := file.findIdx? (· == 10) | throw "the file is not a certificate"
  let "morris" :: "certificate" :: "1" :: game :: names :=
    ((String.fromUTF8? (file.extract 0 length)).getD "").splitOn " " | throw "the file is not a certificate of format 1"
  if game != name then throw s!"the file is not a certificate for {name}"
  let count := (file[length + 1]?.getD 0).toNat
  if count > 16 || names.length > 24 then throw "the file is garbled: it has too many symmetries or points"
  let symmetries : Array Symmetry := tabulate count fun s =>
    tabulate names.length fun i => (file[length + 2 + s * names.length + i]?.getD 0).toNat
  let keys ← readKeys file (length + 2 + count * names.length) names.length
  let before := tabulate (2 ^ names.length + 1) fun men => search keys (men * 2 ^ 32) 0 keys.size
  let images := tabulate (32 * 4096) fun i =>
    (symmetries[i % 16 % count]?.getD #[] |>.image ((i / 32) <<< (i / 16 % 2 * 12))).toUInt32
  return { names, symmetries, keys, before, images }

@[inline] def image (images : Array UInt32) (symmetry : UInt32) (set : UInt32) : UInt64 :=
  (images[((set &&& 4095) <<< 5 + symmetry).toNat]! ||| images[((set >>> 12) <<< 5 + 16 + symmetry).toNat]!).toUInt64

/-- The least of a position's images under the first symmetries, with its symmetry in the lowest four bits. -/
def leastImage (images : Array UInt32) (mover other : UInt32) (least : UInt64) : Nat → UInt64
  | 0 => least
  | s + 1 =>
    let candidate := image images s.toUInt32 other <<< 28 ||| image images s.toUInt32 mover <<< 4 ||| s.toUInt64
    leastImage images mover other (if candidate < least then candidate else least) s

/-- Looks for a symmetry, and a place at which the certificate lists the position's image under it. -/
@[inline] def find (c : Certificate) (pos : Bits) : Option (Nat × Nat) :=
  let least := leastImage c.images pos.mover.toUInt32 pos.other.toUInt32 (-1) c.symmetries.size
  let other := (least >>> 28).toNat
  let key := Bits.key { pos with mover := (least >>> 4 &&& 0xFFFFFF).toNat, other }
  let first := c.before.getD other 0
  let place := search c.keys key first (c.before.getD (other + 1) 0 + 1 - first)
  if c.keys.getD place 0 == key then some ((least &&& 15).toNat, place) else none

end Certificate
end Morris
