package inga.lang.builtin;

/**
 * The built-in functions, apart from those that {@link TextureFunctions} and {@link
 * AtomicFunctions} derive from their first argument. A line has four columns:
 *
 * <ol>
 *   <li>the name;
 *   <li>the scalars that {@code T} stands for: {@code f} for the dialect's floats up to 32 bits,
 *       {@code d} for its double, {@code i} and {@code u} for its integers, or any by its IR name;
 *   <li>the result and one or more parameter lists, in {@link Generic} types, each after its {@link
 *       inga.lang.tree.Callee.Mode} and a colon unless that is {@code in};
 *   <li>the meaning, as a {@link Template}.
 * </ol>
 */
final class FunctionTable {
    static final Table TABLE =
            new Table(
                    """
                    # any gl110 es100 sk100
                    radians f G(G) radians
                    degrees f G(G) degrees
                    sin f G(G) sin
                    cos f G(G) cos
                    tan f G(G) tan
                    asin f G(G) asin
                    acos f G(G) acos
                    atan f G(G) atan
                    exp f G(G) exp
                    log f G(G) log
                    exp2 f G(G) exp2
                    log2 f G(G) log2
                    atan f G(G,G) atan2
                    pow f G(G,G) pow
                    sqrt f,d G(G) sqrt
                    inversesqrt f,d G(G) inverse_sqrt
                    abs f,d G(G) fabs
                    sign f,d G(G) fsign
                    floor f,d G(G) floor
                    ceil f,d G(G) ceil
                    fract f,d G(G) fract
                    mod f,d G(G,G)(G,T) fmod
                    min f,d G(G,G)(G,T) fmin
                    max f,d G(G,G)(G,T) fmax
                    clamp f,d G(G,G,G)(G,T,T) fclamp
                    mix f,d G(G,G,G)(G,G,T) mix
                    step f,d G(G,G)(T,G) step
                    smoothstep f,d G(G,G,G)(T,T,G) smoothstep
                    length f,d T(G) length
                    distance f,d T(G,G) distance
                    dot f,d T(G,G) dot
                    cross f,d Tx3(Tx3,Tx3) cross
                    normalize f,d G(G) normalize
                    faceforward f,d G(G,G,G) face_forward
                    reflect f,d G(G,G) reflect
                    refract f,d G(G,G,T) refract
                    matrixCompMult f,d TxM(TxM,TxM) fmul
                    lessThan f,d,i,u boolxV(V,V) flt|slt|ult
                    lessThanEqual f,d,i,u boolxV(V,V) fle|sle|ule
                    greaterThan f,d,i,u boolxV(V,V) flt|slt|ult($1,$0)
                    greaterThanEqual f,d,i,u boolxV(V,V) fle|sle|ule($1,$0)
                    equal f,d,i,u boolxV(V,V) feq|ieq
                    equal bool V(V,V) not(xor)
                    notEqual f,d,i,u,bool boolxV(V,V) fne|ine|ine|xor
                    any bool bool(V) any
                    all bool bool(V) all
                    not bool V(V) not
                    # any sk100
                    saturate f G(G) fclamp($0,0,1)
                    unpremul f Tx4(Tx4) insert.3(fdiv($0,fmax(extract.3:T($0),0.0001)),extract.3:T($0))
                    toLinearSrgb half Tx3(Tx3) select(fle(fabs,0.04045),fdiv($0,12.92),fmul(fsign,pow(fdiv(fadd(fabs,0.055),1.055),2.4)))
                    fromLinearSrgb half Tx3(Tx3) select(fle(fabs,0.0031308),fmul($0,12.92),fmul(fsign,fsub(fmul(pow(fabs,0.41666667),1.055),0.055)))
                    # any gl120 es300 sk300
                    outerProduct f,d TxM(TxC,V) outer_product
                    transpose f,d TxW(TxM) transpose
                    # any gl140 es300 sk100
                    inverse f,d TxQ(TxQ) inverse
                    # any gl150 es300 sk300
                    determinant f,d T(TxQ) determinant
                    # any gl130 es300 sk300
                    sinh f G(G) sinh
                    cosh f G(G) cosh
                    tanh f G(G) tanh
                    asinh f G(G) asinh
                    acosh f G(G) acosh
                    atanh f G(G) atanh
                    abs i G(G) iabs
                    sign i G(G) ssign
                    trunc f,d G(G) trunc
                    round f,d G(G) round_even
                    roundEven f,d G(G) round_even
                    modf f,d G(G,out:G) write($1,trunc($0));select(is_inf($0),0,fsub($0,trunc($0)))
                    min i,u G(G,G)(G,T) fmin|smin|umin
                    max i,u G(G,G)(G,T) fmax|smax|umax
                    clamp i,u G(G,G,G)(G,T,T) fclamp|sclamp|uclamp
                    mix f,d G(G,G,boolxN) select($2,$1,$0)
                    isnan f,d boolxN(G) is_nan
                    isinf f,d boolxN(G) is_inf
                    # any gl450 es310 EXT_shader_integer_mix
                    mix i,u,bool G(G,G,boolxN) select($2,$1,$0)
                    # any gl330 es300 sk300 ARB_shader_bit_encoding ARB_gpu_shader5
                    floatBitsToInt f32 i32xN(G) bitcast
                    floatBitsToUint f32 u32xN(G) bitcast
                    intBitsToFloat i32 f32xN(G) bitcast
                    uintBitsToFloat u32 f32xN(G) bitcast
                    # any gl400 es320 ARB_gpu_shader5 EXT_gpu_shader5
                    fma f G(G,G,G) fma
                    # any gl400 ARB_gpu_shader_fp64 EXT_shader_explicit_arithmetic_types_float64
                    fma d G(G,G,G) fma
                    packDouble2x32 - f64(u32x2) repack
                    unpackDouble2x32 - u32x2(f64) repack
                    # any gl400 es310 ARB_gpu_shader5 ARB_gpu_shader_fp64
                    frexp f,d G(G,out:i32xN) write($1,frexp_exponent:i32xN($0));frexp_significand($0)
                    ldexp f,d G(G,i32xN) ldexp
                    # any gl400 es310 ARB_gpu_shader5
                    uaddCarry u32 G(G,G,out:G) write($2,convert(ult(iadd($0,$1),$0)));iadd($0,$1)
                    usubBorrow u32 G(G,G,out:G) write($2,convert(ult($0,$1)));isub($0,$1)
                    umulExtended u32 void(G,G,out:G,out:G) write($2,umul_high($0,$1));write($3,imul($0,$1))
                    imulExtended i32 void(G,G,out:G,out:G) write($2,smul_high($0,$1));write($3,imul($0,$1))
                    bitfieldExtract i,u G(G,i32,i32) bitfield_extract
                    bitfieldInsert i,u G(G,G,i32,i32) bitfield_insert
                    bitfieldReverse i,u G(G) bit_reverse
                    bitCount i32,u32,i64,u64 i32xN(G) bit_count
                    bitCount i8,u8,i16,u16 SxN(G) convert(bit_count)
                    findLSB i32,u32,i64,u64 i32xN(G) find_lsb
                    findLSB i8,u8,i16,u16 SxN(G) convert(find_lsb)
                    findMSB i32,u32,i64,u64 i32xN(G) find_smsb|find_smsb|find_umsb
                    findMSB i8,u8,i16,u16 SxN(G) convert(find_smsb|find_smsb|find_umsb)
                    # any gl400 es300 sk300 ARB_gpu_shader5 ARB_shading_language_packing
                    packUnorm2x16 - u32(f32x2) pack_unorm
                    unpackUnorm2x16 - f32x2(u32) unpack_unorm
                    # any gl400 es310 ARB_gpu_shader5 ARB_shading_language_packing
                    packUnorm4x8 - u32(f32x4) pack_unorm
                    unpackUnorm4x8 - f32x4(u32) unpack_unorm
                    packSnorm4x8 - u32(f32x4) pack_snorm
                    unpackSnorm4x8 - f32x4(u32) unpack_snorm
                    # any gl420 es300 ARB_shading_language_packing
                    packSnorm2x16 - u32(f32x2) pack_snorm
                    unpackSnorm2x16 - f32x2(u32) unpack_snorm
                    packHalf2x16 - u32(f32x2) repack(convert:f16x2)
                    unpackHalf2x16 - f32x2(u32) convert(repack:f16x2)
                    # any ARB_gpu_shader_int64 EXT_shader_explicit_arithmetic_types_int64
                    doubleBitsToInt64 f64 i64xN(G) bitcast
                    doubleBitsToUint64 f64 u64xN(G) bitcast
                    int64BitsToDouble i64 f64xN(G) bitcast
                    uint64BitsToDouble u64 f64xN(G) bitcast
                    packInt2x32 - i64(i32x2) repack
                    unpackInt2x32 - i32x2(i64) repack
                    packUint2x32 - u64(u32x2) repack
                    unpackUint2x32 - u32x2(u64) repack
                    # any EXT_shader_explicit_arithmetic_types_float16
                    frexp f16 G(G,out:i16xN) write($1,convert:i16xN(frexp_exponent:i32xN($0)));frexp_significand($0)
                    packFloat2x16 - u32(f16x2) repack
                    unpackFloat2x16 - f16x2(u32) repack
                    halfBitsToInt16 f16 i16xN(G) bitcast
                    halfBitsToUint16 f16 u16xN(G) bitcast
                    float16BitsToInt16 f16 i16xN(G) bitcast
                    float16BitsToUint16 f16 u16xN(G) bitcast
                    int16BitsToHalf i16 f16xN(G) bitcast
                    uint16BitsToHalf u16 f16xN(G) bitcast
                    int16BitsToFloat16 i16 f16xN(G) bitcast
                    uint16BitsToFloat16 u16 f16xN(G) bitcast
                    # any EXT_shader_explicit_arithmetic_types_int16
                    packInt2x16 - i32(i16x2) repack
                    unpackInt2x16 - i16x2(i32) repack
                    packUint2x16 - u32(u16x2) repack
                    unpackUint2x16 - u16x2(u32) repack
                    packInt4x16 - i64(i16x4) repack
                    unpackInt4x16 - i16x4(i64) repack
                    packUint4x16 - u64(u16x4) repack
                    unpackUint4x16 - u16x4(u64) repack
                    # any EXT_shader_explicit_arithmetic_types_int8 EXT_shader_explicit_arithmetic_types_int16 EXT_shader_explicit_arithmetic_types_int32 EXT_shader_explicit_arithmetic_types_int64
                    pack16 - i16(i8x2) repack
                    pack32 - i32(i8x4)(i16x2) repack
                    pack64 - i64(i16x4)(i32x2) repack
                    unpack8 - i8x2(i16) repack
                    unpack8 - i8x4(i32) repack
                    unpack16 - i16x2(i32) repack
                    unpack16 - i16x4(i64) repack
                    unpack32 - i32x2(i64) repack
                    pack16 - u16(u8x2) repack
                    pack32 - u32(u8x4)(u16x2) repack
                    pack64 - u64(u16x4)(u32x2) repack
                    unpack8 - u8x2(u16) repack
                    unpack8 - u8x4(u32) repack
                    unpack16 - u16x2(u32) repack
                    unpack16 - u16x4(u64) repack
                    unpack32 - u32x2(u64) repack
                    # any EXT_integer_dot_product
                    dotEXT i8,i16,i32 i32(V,V)(V,UxV)(UxV,V) dot
                    dotEXT u8,u16,u32 u32(V,V) dot
                    dotEXT i64 T(V,V)(V,UxV)(UxV,V) dot
                    dotEXT u64 T(V,V) dot
                    dotAccSatEXT i8,i16,i32 i32(V,V,i32)(V,UxV,i32)(UxV,V,i32) add_saturating(dot($0,$1),$2)
                    dotAccSatEXT u8,u16,u32 u32(V,V,u32) add_saturating(dot($0,$1),$2)
                    dotAccSatEXT i64 T(V,V,T)(V,UxV,T)(UxV,V,T) add_saturating(dot($0,$1),$2)
                    dotAccSatEXT u64 T(V,V,T) add_saturating(dot($0,$1),$2)
                    dotPacked4x8EXT - i32(i32,i32) dot(repack:i8x4($0),repack:i8x4($1))
                    dotPacked4x8AccSatEXT - i32(i32,i32,i32) add_saturating(dot(repack:i8x4($0),repack:i8x4($1)),$2)
                    dotPacked4x8EXT - i32(i32,u32) dot(repack:i8x4($0),repack:u8x4($1))
                    dotPacked4x8AccSatEXT - i32(i32,u32,i32) add_saturating(dot(repack:i8x4($0),repack:u8x4($1)),$2)
                    dotPacked4x8EXT - i32(u32,i32) dot(repack:u8x4($0),repack:i8x4($1))
                    dotPacked4x8AccSatEXT - i32(u32,i32,i32) add_saturating(dot(repack:u8x4($0),repack:i8x4($1)),$2)
                    dotPacked4x8EXT - u32(u32,u32) dot(repack:u8x4($0),repack:u8x4($1))
                    dotPacked4x8AccSatEXT - u32(u32,u32,u32) add_saturating(dot(repack:u8x4($0),repack:u8x4($1)),$2)
                    # any sk300
                    dFdx f G(G) dfdx
                    dFdy f G(G) dfdy
                    fwidth f G(G) fadd(fabs(dfdx),fabs(dfdy))
                    # fragment gl110 es300 OES_standard_derivatives
                    dFdx f G(G) dfdx
                    dFdy f G(G) dfdy
                    fwidth f G(G) fadd(fabs(dfdx),fabs(dfdy))
                    # fragment gl450 ARB_derivative_control
                    dFdxCoarse f G(G) dfdx.1
                    dFdyCoarse f G(G) dfdy.1
                    fwidthCoarse f G(G) fadd(fabs(dfdx.1),fabs(dfdy.1))
                    dFdxFine f G(G) dfdx.2
                    dFdyFine f G(G) dfdy.2
                    fwidthFine f G(G) fadd(fabs(dfdx.2),fabs(dfdy.2))
                    # fragment gl400 es320 ARB_gpu_shader5 OES_shader_multisample_interpolation
                    interpolateAtCentroid f G(interpolant:G) interpolate
                    interpolateAtSample f G(interpolant:G,i32) interpolate
                    interpolateAtOffset f G(interpolant:G,f32x2) interpolate
                    # any gl110&opengl
                    noise1 f32 f32(G) fabs(0)
                    noise2 f32 f32x2(G) splat(0)
                    noise3 f32 f32x3(G) splat(0)
                    noise4 f32 f32x4(G) splat(0)
                    # compute gl430 es310 ARB_compute_shader
                    barrier - void() barrier
                    memoryBarrierShared - void() fence.1
                    groupMemoryBarrier - void() fence.1
                    # any gl420 es310 ARB_shader_image_load_store ARB_shader_storage_buffer_object ARB_compute_shader
                    memoryBarrier - void() fence
                    memoryBarrierAtomicCounter - void() fence
                    memoryBarrierBuffer - void() fence
                    memoryBarrierImage - void() fence
                    # any KHR_memory_scope_semantics
                    memoryBarrier - void(i32,i32,i32) fence()
                    controlBarrier - void(constant:i32,i32,i32,i32) control_barrier
                    # any gl420 es310 ARB_shader_atomic_counters
                    atomicCounter - u32(counter) update.add($0,0)
                    atomicCounterIncrement - u32(counter) update.add($0,1)
                    atomicCounterDecrement - u32(counter) isub(update.add($0,-1),1)
                    # any gl460
                    atomicCounterAdd - u32(counter,u32) update.add
                    atomicCounterSubtract - u32(counter,u32) update.add($0,ineg($1))
                    atomicCounterMin - u32(counter,u32) update.umin
                    atomicCounterMax - u32(counter,u32) update.umax
                    atomicCounterAnd - u32(counter,u32) update.and
                    atomicCounterOr - u32(counter,u32) update.or
                    atomicCounterXor - u32(counter,u32) update.xor
                    atomicCounterExchange - u32(counter,u32) update.exchange
                    atomicCounterCompSwap - u32(counter,u32,u32) update.compare_exchange
                    # any ARB_shader_atomic_counter_ops
                    atomicCounterAddARB - u32(counter,u32) update.add
                    atomicCounterSubtractARB - u32(counter,u32) update.add($0,ineg($1))
                    atomicCounterMinARB - u32(counter,u32) update.umin
                    atomicCounterMaxARB - u32(counter,u32) update.umax
                    atomicCounterAndARB - u32(counter,u32) update.and
                    atomicCounterOrARB - u32(counter,u32) update.or
                    atomicCounterXorARB - u32(counter,u32) update.xor
                    atomicCounterExchangeARB - u32(counter,u32) update.exchange
                    atomicCounterCompSwapARB - u32(counter,u32,u32) update.compare_exchange
                    # any gl460
                    anyInvocation - bool(bool) subgroup.any
                    allInvocations - bool(bool) subgroup.all
                    allInvocationsEqual - bool(bool) subgroup.all_equal
                    # any ARB_shader_group_vote
                    anyInvocationARB - bool(bool) subgroup.any
                    allInvocationsARB - bool(bool) subgroup.all
                    allInvocationsEqualARB - bool(bool) subgroup.all_equal
                    # any ARB_shader_ballot
                    ballotARB - u64(bool) repack(swizzle.4:u32x2(subgroup.ballot:u32x4))
                    readInvocationARB f,i,u G(G,u32) subgroup.shuffle
                    readFirstInvocationARB f,i,u G(G) subgroup.broadcast_first
                    # any KHR_shader_subgroup_basic
                    subgroupElect - bool() subgroup.elect
                    subgroupBarrier - void() fence.2
                    subgroupMemoryBarrier - void() fence.1
                    subgroupMemoryBarrierBuffer - void() fence.1
                    subgroupMemoryBarrierImage - void() fence.1
                    subgroupMemoryBarrierShared - void() fence.1
                    # any KHR_shader_subgroup_vote
                    subgroupAll - bool(bool) subgroup.all
                    subgroupAny - bool(bool) subgroup.any
                    subgroupAllEqual f,d,i,u,bool bool(G) subgroup.all_equal
                    # any KHR_shader_subgroup_ballot
                    subgroupBroadcast f,d,i,u,bool G(G,u32) subgroup.broadcast
                    subgroupBroadcastFirst f,d,i,u,bool G(G) subgroup.broadcast_first
                    subgroupBallot - u32x4(bool) subgroup.ballot
                    subgroupInverseBallot - bool(u32x4) subgroup.inverse_ballot
                    subgroupBallotBitExtract - bool(u32x4,u32) subgroup.ballot_bit_extract
                    subgroupBallotBitCount - u32(u32x4) subgroup.ballot_bit_count
                    subgroupBallotInclusiveBitCount - u32(u32x4) subgroup.ballot_inclusive_bit_count
                    subgroupBallotExclusiveBitCount - u32(u32x4) subgroup.ballot_exclusive_bit_count
                    subgroupBallotFindLSB - u32(u32x4) subgroup.ballot_find_lsb
                    subgroupBallotFindMSB - u32(u32x4) subgroup.ballot_find_msb
                    # any KHR_shader_subgroup_shuffle
                    subgroupShuffle f,d,i,u,bool G(G,u32) subgroup.shuffle
                    subgroupShuffleXor f,d,i,u,bool G(G,u32) subgroup.shuffle_xor
                    # any KHR_shader_subgroup_shuffle_relative
                    subgroupShuffleUp f,d,i,u,bool G(G,u32) subgroup.shuffle_up
                    subgroupShuffleDown f,d,i,u,bool G(G,u32) subgroup.shuffle_down
                    # any KHR_shader_subgroup_rotate
                    subgroupRotate f,d,i,u,bool G(G,u32) subgroup.rotate
                    subgroupClusteredRotate f,d,i,u,bool G(G,u32,cluster:u32) subgroup.rotate
                    # any KHR_shader_subgroup_quad
                    subgroupQuadBroadcast f,d,i,u,bool G(G,u32) subgroup.quad_broadcast
                    subgroupQuadSwapHorizontal f,d,i,u,bool G(G) subgroup.quad_swap_horizontal
                    subgroupQuadSwapVertical f,d,i,u,bool G(G) subgroup.quad_swap_vertical
                    subgroupQuadSwapDiagonal f,d,i,u,bool G(G) subgroup.quad_swap_diagonal
                    # any KHR_shader_subgroup_arithmetic
                    subgroupAdd f,d,i,u G(G) subgroup.reduce.fadd|iadd
                    subgroupMul f,d,i,u G(G) subgroup.reduce.fmul|imul
                    subgroupMin f,d,i,u G(G) subgroup.reduce.fmin|smin|umin
                    subgroupMax f,d,i,u G(G) subgroup.reduce.fmax|smax|umax
                    subgroupAnd i,u,bool G(G) subgroup.reduce.and
                    subgroupOr i,u,bool G(G) subgroup.reduce.or
                    subgroupXor i,u,bool G(G) subgroup.reduce.xor
                    subgroupInclusiveAdd f,d,i,u G(G) subgroup.inclusive_scan.fadd|iadd
                    subgroupInclusiveMul f,d,i,u G(G) subgroup.inclusive_scan.fmul|imul
                    subgroupInclusiveMin f,d,i,u G(G) subgroup.inclusive_scan.fmin|smin|umin
                    subgroupInclusiveMax f,d,i,u G(G) subgroup.inclusive_scan.fmax|smax|umax
                    subgroupInclusiveAnd i,u,bool G(G) subgroup.inclusive_scan.and
                    subgroupInclusiveOr i,u,bool G(G) subgroup.inclusive_scan.or
                    subgroupInclusiveXor i,u,bool G(G) subgroup.inclusive_scan.xor
                    subgroupExclusiveAdd f,d,i,u G(G) subgroup.exclusive_scan.fadd|iadd
                    subgroupExclusiveMul f,d,i,u G(G) subgroup.exclusive_scan.fmul|imul
                    subgroupExclusiveMin f,d,i,u G(G) subgroup.exclusive_scan.fmin|smin|umin
                    subgroupExclusiveMax f,d,i,u G(G) subgroup.exclusive_scan.fmax|smax|umax
                    subgroupExclusiveAnd i,u,bool G(G) subgroup.exclusive_scan.and
                    subgroupExclusiveOr i,u,bool G(G) subgroup.exclusive_scan.or
                    subgroupExclusiveXor i,u,bool G(G) subgroup.exclusive_scan.xor
                    # any KHR_shader_subgroup_clustered
                    subgroupClusteredAdd f,d,i,u G(G,cluster:u32) subgroup.reduce.fadd|iadd
                    subgroupClusteredMul f,d,i,u G(G,cluster:u32) subgroup.reduce.fmul|imul
                    subgroupClusteredMin f,d,i,u G(G,cluster:u32) subgroup.reduce.fmin|smin|umin
                    subgroupClusteredMax f,d,i,u G(G,cluster:u32) subgroup.reduce.fmax|smax|umax
                    subgroupClusteredAnd i,u,bool G(G,cluster:u32) subgroup.reduce.and
                    subgroupClusteredOr i,u,bool G(G,cluster:u32) subgroup.reduce.or
                    subgroupClusteredXor i,u,bool G(G,cluster:u32) subgroup.reduce.xor
                    """);

    private FunctionTable() {}
}
