package amd.extract.apk.resource;

import com.android.aapt.ConfigurationOuterClass.Configuration;
import com.android.aapt.Resources.ConfigValue;
import com.android.aapt.Resources.Item;
import com.android.aapt.Resources.Primitive;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Looks up simple values in an app bundle's {@code resources.pb}. */
public final class ProtoTable extends Resources {
  private final Map<Integer, List<ConfigValue>> byId = new HashMap<>();

  public ProtoTable(byte[] file) throws IOException {
    for (var group : com.android.aapt.Resources.ResourceTable.parseFrom(file).getPackageList()) {
      for (var type : group.getTypeList()) {
        int prefix = group.getPackageId().getId() << 24 | type.getTypeId().getId() << 16;
        type.getEntryList()
            .forEach(
                entry -> byId.put(prefix | entry.getEntryId().getId(), entry.getConfigValueList()));
      }
    }
  }

  @Override
  Optional<Value> find(int id) {
    return byId.getOrDefault(id, List.of()).stream()
        .min(
            Comparator.comparing(
                each -> !each.getConfig().equals(Configuration.getDefaultInstance())))
        .flatMap(each -> value(each.getValue().getItem()));
  }

  static Optional<Value> value(Item item) {
    return switch (item.getValueCase()) {
      case REF -> Optional.of(new Value.Reference(item.getRef().getId()));
      case STR -> Optional.of(new Value.Literal(item.getStr().getValue()));
      case RAW_STR -> Optional.of(new Value.Literal(item.getRawStr().getValue()));
      case PRIM -> number(item.getPrim()).map(number -> new Value.Literal(number.toString()));
      default -> Optional.empty();
    };
  }

  private static Optional<Integer> number(Primitive primitive) {
    return switch (primitive.getOneofValueCase()) {
      case INT_DECIMAL_VALUE -> Optional.of(primitive.getIntDecimalValue());
      case INT_HEXADECIMAL_VALUE -> Optional.of(primitive.getIntHexadecimalValue());
      case BOOLEAN_VALUE -> Optional.of(primitive.getBooleanValue() ? 1 : 0);
      default -> Optional.empty();
    };
  }
}
