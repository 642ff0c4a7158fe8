;; The inner loops of the columnar codec. JavaScript checks the bounds of every array access, which doubles their time.
;; They work on one chunk at a time, small enough to stay in the processor's cache while kernel.ts copies it in and out.
(module
  (memory (export "memory") 6)

  ;; Areas of 32 KiB or more, staggered so that they do not share cache sets. Stored bytes are at 0, and code bytes at
  ;; 263424. The loops repeat these numbers, because the offset of a load must be a literal.
  (global $targets (export "targets") i32 (i32.const 131072))
  (global $x (export "x") i32 (i32.const 164160))
  (global $y (export "y") i32 (i32.const 197248))
  (global $flags (export "flags") i32 (i32.const 230336))
  (global $offsets (export "offsets") i32 (i32.const 296512))
  (global $one i32 (i32.const 0x3f800000))

  ;; Elements of the current buffer that are still to be read; kept from chunk to chunk.
  (global $pending (export "pending") (mut i32) (i32.const 0))
  (global $elementCount (export "elementCount") (mut i32) (i32.const 0))
  (global $bufferCount (export "bufferCount") (mut i32) (i32.const 0))

  ;; Reads each count and element that starts before $limit. Gives the offset reached, or -1 for bad data.
  ;; $base is the position of the chunk's first element, and $tail the size of the flags: 1 or 0.
  (func (export "decode") (param $limit i32) (param $base i32) (param $tail i32) (param $lenient i32) (result i32)
    (local $at i32) (local $index i32) (local $stop i32) (local $slot i32) (local $buffers i32)
    (local $codes i32) (local $xCode i32) (local $yCode i32) (local $count i32) (local $x i32) (local $y i32)
    (local $step i32) (local $flagsMask i32)
    (local.set $stop (global.get $pending))
    (local.set $step (i32.add (local.get $tail) (i32.const 5)))
    (local.set $flagsMask (i32.sub (i32.const 0) (local.get $tail)))
    (block $done
      (loop $next
        (br_if $done (i32.ge_u (local.get $at) (local.get $limit)))
        (if (i32.eq (local.get $index) (local.get $stop))
          (then
            (local.set $count (i32.load (local.get $at)))
            (if (i32.lt_s (local.get $count) (i32.const 0)) (then (return (i32.const -1))))
            (local.set $stop (i32.add (local.get $index) (local.get $count)))
            (i32.store (i32.add (global.get $offsets) (i32.shl (local.get $buffers) (i32.const 2)))
              (i32.add (local.get $base) (local.get $stop)))
            (local.set $buffers (i32.add (local.get $buffers) (i32.const 1)))
            (local.set $at (i32.add (local.get $at) (i32.const 4)))
            (br $next)))

        (local.set $slot (i32.shl (local.get $index) (i32.const 2)))
        (i32.store offset=131072 (local.get $slot) (i32.load (local.get $at)))
        (local.set $codes (i32.load8_u offset=4 (local.get $at)))
        (block $decoded
          ;; Only zeros and ones. No branch between those, because the direction of a lane cannot be predicted.
          (if (i32.eqz (i32.and (local.get $codes) (i32.const 0xee)))
            (then
              (local.set $x (i32.mul (i32.and (local.get $codes) (i32.const 1)) (global.get $one)))
              (local.set $y (i32.mul (i32.shr_u (local.get $codes) (i32.const 4)) (global.get $one)))
              (br $decoded)))
          (if (i32.eq (local.get $codes) (i32.const 0x22))
            (then
              (local.set $x (i32.load offset=5 (local.get $at)))
              (local.set $y (i32.load offset=9 (local.get $at)))
              (local.set $at (i32.add (local.get $at) (i32.const 8)))
              (br $decoded)))
          (local.set $xCode (i32.and (local.get $codes) (i32.const 0xf)))
          (local.set $yCode (i32.shr_u (local.get $codes) (i32.const 4)))
          (if (i32.or (i32.gt_u (local.get $xCode) (i32.const 2)) (i32.gt_u (local.get $yCode) (i32.const 2)))
            (then (if (i32.eqz (local.get $lenient)) (then (return (i32.const -1))))))
          ;; At most one of the two is stored here.
          (local.set $x (select (i32.load offset=5 (local.get $at))
            (i32.mul (i32.eq (local.get $xCode) (i32.const 1)) (global.get $one))
            (i32.eq (local.get $xCode) (i32.const 2))))
          (local.set $y (select (i32.load offset=5 (local.get $at))
            (i32.mul (i32.eq (local.get $yCode) (i32.const 1)) (global.get $one))
            (i32.eq (local.get $yCode) (i32.const 2))))
          (if (i32.or (i32.eq (local.get $xCode) (i32.const 2)) (i32.eq (local.get $yCode) (i32.const 2)))
            (then (local.set $at (i32.add (local.get $at) (i32.const 4))))))
        (i32.store offset=164160 (local.get $slot) (local.get $x))
        (i32.store offset=197248 (local.get $slot) (local.get $y))
        (i32.store8 offset=230336 (local.get $index) (i32.and (i32.load8_u offset=5 (local.get $at)) (local.get $flagsMask)))
        (local.set $at (i32.add (local.get $at) (local.get $step)))
        (local.set $index (i32.add (local.get $index) (i32.const 1)))
        (br $next)))
    (global.set $pending (i32.sub (local.get $stop) (local.get $index)))
    (global.set $elementCount (local.get $index))
    (global.set $bufferCount (local.get $buffers))
    (local.get $at))

  ;; Works out the code bytes of $count elements, four at a time. Gives the number of floats that must be stored.
  (func $classify (export "classify") (param $count i32) (result i32)
    (local $slot i32) (local $end i32) (local $x v128) (local $y v128) (local $xOne v128) (local $yOne v128)
    (local $xStored v128) (local $yStored v128) (local $stored v128) (local $one v128) (local $zero v128)
    (local $xBit v128) (local $yBit v128)
    (local.set $one (i32x4.splat (global.get $one)))
    (local.set $xBit (i32x4.splat (i32.const 0x01)))
    (local.set $yBit (i32x4.splat (i32.const 0x10)))
    (local.set $end (i32.shl (local.get $count) (i32.const 2)))
    ;; Zeros fill up the last four, and count for nothing.
    (v128.store (i32.add (global.get $x) (local.get $end)) (local.get $zero))
    (v128.store (i32.add (global.get $y) (local.get $end)) (local.get $zero))
    (loop $next
      (local.set $x (v128.load offset=164160 (local.get $slot)))
      (local.set $y (v128.load offset=197248 (local.get $slot)))
      (local.set $xOne (i32x4.eq (local.get $x) (local.get $one)))
      (local.set $yOne (i32x4.eq (local.get $y) (local.get $one)))
      ;; Shifting the sign out makes -0 a zero.
      (local.set $xStored (v128.not (v128.or (local.get $xOne) (i32x4.eq (i32x4.shl (local.get $x) (i32.const 1)) (local.get $zero)))))
      (local.set $yStored (v128.not (v128.or (local.get $yOne) (i32x4.eq (i32x4.shl (local.get $y) (i32.const 1)) (local.get $zero)))))
      (local.set $stored (i32x4.sub (i32x4.sub (local.get $stored) (local.get $xStored)) (local.get $yStored)))
      (v128.store offset=263424 (local.get $slot)
        (v128.or
          (v128.or (v128.and (local.get $xOne) (local.get $xBit)) (v128.and (local.get $yOne) (local.get $yBit)))
          (i32x4.shl
            (v128.or (v128.and (local.get $xStored) (local.get $xBit)) (v128.and (local.get $yStored) (local.get $yBit)))
            (i32.const 1))))
      (br_if $next (i32.lt_u (local.tee $slot (i32.add (local.get $slot) (i32.const 16))) (local.get $end))))
    (i32.add
      (i32.add (i32x4.extract_lane 0 (local.get $stored)) (i32x4.extract_lane 1 (local.get $stored)))
      (i32.add (i32x4.extract_lane 2 (local.get $stored)) (i32x4.extract_lane 3 (local.get $stored)))))

  ;; Writes $count elements from position $base on, with the counts of the $buffers that start among them or at their end.
  ;; Gives the number of bytes.
  (func (export "encode") (param $count i32) (param $base i32) (param $buffers i32) (param $tail i32) (result i32)
    (local $at i32) (local $index i32) (local $stop i32) (local $slot i32) (local $offset i32) (local $codes i32) (local $step i32)
    (drop (call $classify (local.get $count)))
    (local.set $offset (global.get $offsets))
    (local.set $step (i32.add (local.get $tail) (i32.const 5)))
    (loop $buffer
      (local.set $stop (select (i32.sub (i32.load (local.get $offset)) (local.get $base)) (local.get $count) (local.get $buffers)))
      (if (i32.lt_u (local.get $index) (local.get $stop))
        (then
          ;; Every field is written, and what does not belong is overwritten by the next. So there is no branch.
          (loop $element
            (local.set $slot (i32.shl (local.get $index) (i32.const 2)))
            (local.set $codes (i32.load offset=263424 (local.get $slot)))
            (i32.store (local.get $at) (i32.load offset=131072 (local.get $slot)))
            (i32.store8 offset=4 (local.get $at) (local.get $codes))
            (i32.store offset=5 (local.get $at) (i32.load offset=164160 (local.get $slot)))
            (local.set $at (i32.add (local.get $at) (i32.shl (i32.and (local.get $codes) (i32.const 0x02)) (i32.const 1))))
            (i32.store offset=5 (local.get $at) (i32.load offset=197248 (local.get $slot)))
            (local.set $at (i32.add (local.get $at) (i32.shr_u (i32.and (local.get $codes) (i32.const 0x20)) (i32.const 3))))
            (i32.store8 offset=5 (local.get $at) (i32.load8_u offset=230336 (local.get $index)))
            (local.set $at (i32.add (local.get $at) (local.get $step)))
            (br_if $element (i32.lt_u (local.tee $index (i32.add (local.get $index) (i32.const 1))) (local.get $stop))))))
      (if (local.get $buffers)
        (then
          (i32.store (local.get $at) (i32.sub (i32.load offset=4 (local.get $offset)) (i32.load (local.get $offset))))
          (local.set $at (i32.add (local.get $at) (i32.const 4)))
          (local.set $offset (i32.add (local.get $offset) (i32.const 4)))
          (local.set $buffers (i32.sub (local.get $buffers) (i32.const 1)))
          (br $buffer))))
    (local.get $at)))
