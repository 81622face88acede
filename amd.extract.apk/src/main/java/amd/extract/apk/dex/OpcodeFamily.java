package amd.extract.apk.dex;

import com.android.tools.smali.dexlib2.Opcode;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Opcodes that do one kind of thing. Compilers choose freely within a family. */
enum OpcodeFamily {
  MOVE("move.*"),
  RETURN("return.*"),
  STRING("const-string.*"),
  CONST("const.*"),
  NEW("new-.*|fill.*"),
  TYPE("check-cast|instance-of"),
  THROW("throw.*"),
  GOTO("goto.*"),
  SWITCH(".*-switch"),
  IF("if-.*|cmp.*"),
  ARRAY("aget.*|aput.*|array-length"),
  GET("[is]get.*"),
  PUT("[is]put.*"),
  INVOKE("invoke.*"),
  BITS("(and|or|xor|not|shl|shr|ushr)-.*"),
  MATH("(add|r?sub|mul|div|rem|neg)-.*|.*-to-.*"),
  OTHER(".*");

  private static final Map<Opcode, OpcodeFamily> BY_OPCODE = new EnumMap<>(Opcode.class);

  static {
    Arrays.stream(Opcode.values()).forEach(opcode -> BY_OPCODE.put(opcode, firstThatFits(opcode)));
  }

  private final Pattern mnemonics;

  OpcodeFamily(String mnemonics) {
    this.mnemonics = Pattern.compile(mnemonics);
  }

  static OpcodeFamily of(Opcode opcode) {
    return BY_OPCODE.getOrDefault(opcode, OTHER);
  }

  private static OpcodeFamily firstThatFits(Opcode opcode) {
    return Arrays.stream(values())
        .filter(family -> family.mnemonics.matcher(opcode.name).matches())
        .findFirst()
        .orElseThrow();
  }
}
