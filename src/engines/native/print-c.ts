/**
 * Prints a kernel's function as the C source of a Node addon, for GCC or Clang on x86-64. The source
 * is made of numbers and of the text in this file, so nothing of a user's reaches it.
 */
import type { Expression } from "../kernels/code.js";

/**
 * Types, and macros for vectors of 8 and 16 lanes. They use built-in functions, since immintrin.h is
 * slow to compile. `POPCOUNT_8` leaves the count of each pair of lanes in the first of them.
 */
const PRELUDE = `
typedef unsigned char u8;
typedef unsigned i32 __attribute__((aligned(1)));
typedef unsigned long i64 __attribute__((aligned(1)));
typedef unsigned v128 __attribute__((vector_size(16), aligned(1)));
typedef unsigned v256 __attribute__((vector_size(32), aligned(1)));
typedef unsigned v512 __attribute__((vector_size(64), aligned(1)));
typedef char bytes __attribute__((vector_size(16)));
typedef char bytes256 __attribute__((vector_size(32)));
typedef float floats256 __attribute__((vector_size(32)));
typedef int ints512 __attribute__((vector_size(64)));

#define SIGN_BITS_8(v) __builtin_ia32_movmskps256((floats256)(v))
#define ZERO_LANES_8(v) SIGN_BITS_8((v) == 0)
#define SIGN_BITS_16(v) __builtin_ia32_cvtd2mask512((ints512)(v))
#define ZERO_LANES_16(v) __builtin_ia32_cmpd512_mask((ints512)(v), (ints512){0}, 0, 65535)
#define REPLACE_LANE(lane, v, word) ({ __auto_type copy = v; copy[lane] = word; copy; })
#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#if __has_builtin(__builtin_elementwise_popcount)
#define POPCOUNT_16(v) __builtin_elementwise_popcount(v)
#else
#define POPCOUNT_16(v) (v512)__builtin_ia32_vpopcntd_512((ints512)(v))
#endif
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (__typeof__(a)){__VA_ARGS__})
#define POPCOUNT_16(v) (v512)__builtin_ia32_vpopcountd_v16si((ints512)(v))
#endif

#define NIBBLE_COUNTS 0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4
#define COUNT_NIBBLES(v) __builtin_ia32_pshufb256((bytes256){NIBBLE_COUNTS, NIBBLE_COUNTS}, (bytes256)((v) & 0x0f0f0f0f))
#define POPCOUNT_8(v) (v256)__builtin_ia32_psadbw256(COUNT_NIBBLES(v) + COUNT_NIBBLES((v) >> 4), (bytes256){0})

static inline i32 rotate_left(i32 x, i32 n) { return x << (n & 31) | x >> (-n & 31); }
`;

/**
 * The addon is one function, of an ArrayBuffer and four numbers. Node-API is a stable binary
 * interface, so its few functions are declared here, and no header need be installed.
 */
const ADDON = `
int napi_get_cb_info(void *, void *, unsigned long *, void **, void **, void **);
int napi_get_arraybuffer_info(void *, void *, void **, unsigned long *);
int napi_get_value_uint32(void *, void *, unsigned *);
int napi_create_int32(void *, int, void **);
int napi_create_function(void *, const char *, unsigned long, void *(*)(void *, void *), void *, void **);

static void *call(void *env, void *info) {
  unsigned long count = 5;
  void *values[5], *memory, *result;
  unsigned numbers[4];
  napi_get_cb_info(env, info, &count, values, 0, 0);
  napi_get_arraybuffer_info(env, values[0], &memory, 0);
  for (int i = 0; i < 4; i++) napi_get_value_uint32(env, values[i + 1], &numbers[i]);
  napi_create_int32(env, kernel(memory, numbers[0], numbers[1], numbers[2], numbers[3]), &result);
  return result;
}

void *napi_register_module_v1(void *env, void *exports) {
  napi_create_function(env, 0, 0, call, 0, &exports);
  return exports;
}
`;

/** Instructions that are one operator in C, whatever their type. */
const OPERATORS: Readonly<Record<string, string>> = {
  add: "+",
  sub: "-",
  mul: "*",
  div_u: "/",
  and: "&",
  andnot: "& ~",
  or: "|",
  xor: "^",
  eq: "==",
  ne: "!=",
  gt_u: ">",
  ge_u: ">=",
};

type Template = (operands: readonly string[], lanes: number) => string;

/** By an instruction's whole name, or else by the part after its type. */
const TEMPLATES: Readonly<Record<string, Template>> = {
  "local.get": ([index]) => `x${index}`,
  "local.set": ([index, value]) => `x${index} = ${value}`,
  "i32.const": ([value]) => `${Number(value) >>> 0}u`,
  "i64.const": ([value]) => `${value}ul`,
  "v128.const": ([, ...words]) => `(v${32 * words.length}){${words.map((w) => Number(w) >>> 0)}}`,
  load8_u: ([offset, address]) => `(i32)*${pointer("u8", offset!, address!)}`,
  store8: ([offset, address, value]) => `*${pointer("u8", offset!, address!)} = ${value}`,
  "i64.shl": ([a, n]) => `${a} << (${n} & 63)`,
  shl: ([a, n]) => `${a} << (${n} & 31)`,
  shr_u: ([a, n]) => `${a} >> (${n} & 31)`,
  rotl: ([a, n]) => `rotate_left(${a}, ${n})`,
  rotr: ([a, n]) => `rotate_left(${a}, -${n})`,
  gt_s: ([a, b]) => `(int)${a} > (int)${b}`,
  eqz: ([a]) => `!${a}`,
  not: ([a]) => `~${a}`,
  // Kernels select where a branch would be unpredictable, and the compiler would make one of `?:`.
  select: ([a, b, condition]) => `${b} ^ ((${a} ^ ${b}) & -(i32)(${condition} != 0))`,
  bitselect: ([a, b, mask]) => `(${a} & ${mask}) | (${b} & ~${mask})`,
  wrap_i64: ([a]) => `(i32)${a}`,
  extend_i32_u: ([a]) => `(i64)${a}`,
  "i32.ctz": ([a]) => `(i32)__builtin_ctz(${a})`,
  "i64.ctz": ([a]) => `(i64)__builtin_ctzl(${a})`,
  "i64.popcnt": ([a]) => `(i64)__builtin_popcountl(${a})`,
  "i32x4.popcnt": ([a], lanes) => `POPCOUNT_${lanes}(${a})`,
  "i32x4.splat": ([a]) => `(v128){0} + ${a}`,
  "i32x4.extract_lane": ([lane, a]) => `${a}[${lane}]`,
  "i32x4.replace_lane": (operands) => `REPLACE_LANE(${operands})`,
  "i32x4.bitmask": ([a], lanes) => `(i32)SIGN_BITS_${lanes}(${a})`,
  zero_lanes: ([a], lanes) => `(i32)ZERO_LANES_${lanes}(${a})`,
  any_true: ([a], lanes) => `ZERO_LANES_${lanes}(${a}) != ${2 ** lanes - 1}`,
  "i8x16.eq": ([a, b]) => `(v128)((bytes)${a} == (bytes)${b})`,
  "i8x16.bitmask": ([a]) => `(i32)__builtin_ia32_pmovmskb128((bytes)${a})`,
  // Native kernels move only whole lanes, so the first byte of each tells which.
  "i8x16.shuffle": (operands) => {
    const firstBytes = operands.slice(0, -2).filter((_, i) => i % 4 === 0);
    return `SHUFFLE(${operands.slice(-2)}, ${firstBytes.map((byte) => Number(byte) / 4)})`;
  },
};

function pointer(type: string, offset: string, address: string): string {
  return `(${type} *)(memory + ${address} + ${offset.replace("offset=", "")})`;
}

/** `func` is a finished `Procedure` with so many lanes, four parameters and a result. */
export function printC(func: Expression, lanes: number): string {
  const value = (expression: string | Expression): string => {
    if (typeof expression === "string") return expression;
    const [name, ...rest] = expression as [string, ...Expression];
    const [type, verb = type] = name.split(".") as [string, string?];
    const operands = rest.map(value);
    const [a, b, c] = operands;
    const template = TEMPLATES[name] ?? TEMPLATES[verb];
    if (template) return `(${template(operands, lanes)})`;
    if (verb === "load") return `(*${pointer(type, a!, b!)})`;
    if (verb === "store") return `*${pointer(type, a!, b!)} = ${c}`;
    if (verb in OPERATORS) return `(${a} ${OPERATORS[verb]} ${b})`;
    throw new Error(`the C printer lacks the instruction ${name}`);
  };
  const statement = (expression: Expression): string => {
    const [name, ...parts] = expression as [string, ...Expression[]];
    const block = (body: readonly Expression[]): string => `{\n${body.map(statement).join("")}}`;
    switch (name) {
      case "if":
        return `if (${value(parts[0]!)}) ${parts.slice(1).map(statement).join("else ")}`;
      case "then":
      case "else":
        return `${block(parts)}\n`;
      case "loop":
        return `do ${block(parts.slice(0, -1))} while (${value(parts.at(-1)![2]!)});\n`;
      default:
        return `${value(expression)};\n`;
    }
  };

  const fields = func.slice(1) as Expression[];
  const variables = fields
    .filter(([name]) => name === "param" || name === "local")
    .map(([, type], index) => `${type} x${index}`);
  const body = fields.slice(variables.length + ["export", "result"].length, -1);
  return `${PRELUDE}
static i32 kernel(u8 *memory, ${variables.slice(0, 4).join(", ")}) {
${variables.slice(4).join(";\n")};
${body.map(statement).join("")}return ${value(fields.at(-1)!)};
}
${ADDON}`;
}
