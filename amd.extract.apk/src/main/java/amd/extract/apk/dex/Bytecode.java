package amd.extract.apk.dex;

import com.android.tools.smali.dexlib2.Opcode;
import com.android.tools.smali.dexlib2.ReferenceType;
import com.android.tools.smali.dexlib2.dexbacked.DexBackedDexFile;
import com.android.tools.smali.dexlib2.dexbacked.DexBuffer;
import com.android.tools.smali.dexlib2.dexbacked.DexReader;
import com.android.tools.smali.dexlib2.dexbacked.raw.ClassDefItem;
import com.android.tools.smali.dexlib2.dexbacked.raw.CodeItem;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Walks the instructions of a DEX file in its buffer, which is three times as fast as dexlib2's
 * instruction objects. The layouts are those of "Dalvik executable format".
 */
final class Bytecode {
  private static final int UNIT = 2;
  private static final int PACKED_SWITCH_PAYLOAD = 0x0100;
  private static final int SPARSE_SWITCH_PAYLOAD = 0x0200;
  private static final int ARRAY_PAYLOAD = 0x0300;

  /** Takes what a walk finds. */
  interface Visitor {
    /** A method with code begins, whose id this is. */
    default void method(int id) {}

    /** An instruction starts at this offset in the data buffer. */
    void instruction(Opcode opcode, int offset);
  }

  private final DexBuffer data;
  private final Visitor visitor;
  private final @Nullable Opcode[] opcodes = new Opcode[256];

  /** Methods may share code. Each item is walked once, or a small file could cost hours. */
  private final BitSet walked = new BitSet();

  /** Items that overlap could do the same. An honest file has fewer steps than bytes. */
  private long stepsLeft;

  private Bytecode(DexBackedDexFile dex, Visitor visitor) {

    this.data = dex.getDataBuffer();
    this.visitor = visitor;
    this.stepsLeft = data.getBuf().length;
    Arrays.setAll(opcodes, dex.getOpcodes()::getOpcodeByValue);
  }

  static void walk(DexBackedDexFile dex, Visitor visitor) {
    Bytecode bytecode = new Bytecode(dex, visitor);
    for (int i = 0; i < dex.getClassSection().size(); i++) {
      int classData =
          dex.getBuffer()
              .readSmallUint(dex.getClassSection().getOffset(i) + ClassDefItem.CLASS_DATA_OFFSET);
      if (classData != 0) {
        bytecode.walkClass(bytecode.data.readerAt(classData));
      }
    }
  }

  /** The id of the method that an instruction calls, or -1 if it is no call. */
  static int callee(DexBackedDexFile dex, Opcode opcode, int offset) {
    // Every format of invoke has its method's index in the second unit.
    return opcode.referenceType == ReferenceType.METHOD
        ? dex.getDataBuffer().readUshort(offset + UNIT)
        : -1;
  }

  private void walkClass(DexReader<?> classData) {
    long fields = (long) classData.readSmallUleb128() + classData.readSmallUleb128();
    int direct = classData.readSmallUleb128();
    int virtual = classData.readSmallUleb128();
    spend(fields + direct + virtual);
    for (long i = 0; i < fields; i++) {
      classData.skipUleb128(); // The index, and then the flags.
      classData.skipUleb128();
    }
    walkMethods(classData, direct);
    walkMethods(classData, virtual);
  }

  /** Each id is given as its difference from the one before it in the list. */
  private void walkMethods(DexReader<?> classData, int count) {
    int id = 0;
    for (int i = 0; i < count; i++) {
      id += classData.readLargeUleb128();
      classData.skipUleb128();
      int code = classData.readSmallUleb128();
      if (code != 0) {
        walkCode(id, code);
      }
    }
  }

  private void walkCode(int id, int item) {
    long bytes = (long) UNIT * data.readSmallUint(item + CodeItem.INSTRUCTION_COUNT_OFFSET);
    visitor.method(id);
    if (walked.get(item)) {
      return;
    }
    walked.set(item);
    spend(bytes / UNIT);
    long at = (long) item + CodeItem.INSTRUCTION_START_OFFSET;
    for (long end = at + bytes; at < end; ) {
      at += step((int) at);
    }
  }

  /** Visits what starts here, if it is an instruction, and returns its size in bytes. */
  private long step(int at) {
    int unit = data.readUshort(at);
    return switch (unit) {
      case PACKED_SWITCH_PAYLOAD -> 8 + 4L * data.readUshort(at + UNIT);
      case SPARSE_SWITCH_PAYLOAD -> 4 + 8L * data.readUshort(at + UNIT);
      case ARRAY_PAYLOAD ->
          8 + ((data.readUshort(at + UNIT) * (long) data.readSmallUint(at + 4) + 1) & ~1L);
      default -> {
        Opcode opcode = opcodes[unit & 0xff];
        if (opcode == null) {
          yield UNIT;
        }
        visitor.instruction(opcode, at);
        yield opcode.format.size;
      }
    };
  }

  private void spend(long steps) {
    stepsLeft -= steps;
    if (stepsLeft < 0) {
      throw new IllegalArgumentException("it lists more code than it holds");
    }
  }
}
