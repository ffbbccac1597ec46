package dev.spanmint.bedrock;

import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.core.SdkField;
import software.amazon.awssdk.core.SdkPojo;
import software.amazon.awssdk.core.document.Document;
import software.amazon.awssdk.core.util.SdkAutoConstructList;
import software.amazon.awssdk.core.util.SdkAutoConstructMap;

/**
 * Shows one of the SDK's objects as the JSON that it stands for, translating only what is read. It
 * goes by the object's own list of fields, and so fits any version of the SDK.
 */
final class SdkJson extends AbstractMap<String, Object> {
  private final SdkPojo object;

  private SdkJson(SdkPojo object) {
    this.object = object;
  }

  static Map<String, Object> of(SdkPojo object) {
    return new SdkJson(object);
  }

  static @Nullable SdkBytes bytes(SdkPojo object, String name) {
    return member(object, name) instanceof SdkBytes bytes ? bytes : null;
  }

  @Override
  public @Nullable Object get(Object name) {
    return json(member(object, name));
  }

  @Override
  public Set<Entry<String, Object>> entrySet() {
    Map<String, Object> members = new LinkedHashMap<>();
    for (SdkField<?> field : object.sdkFields()) {
      Object value = json(field.getValueOrDefault(object));
      if (value != null) {
        members.put(field.memberName(), value);
      }
    }
    return members.entrySet();
  }

  private static @Nullable Object member(SdkPojo object, Object name) {
    for (SdkField<?> field : object.sdkFields()) {
      if (field.memberName().equals(name)) {
        return field.getValueOrDefault(object);
      }
    }
    return null;
  }

  private static @Nullable Object json(@Nullable Object value) {
    if (value instanceof SdkAutoConstructList || value instanceof SdkAutoConstructMap) {
      return null; // The SDK's stand-ins for a collection that was not set.
    } else if (value instanceof SdkPojo object) {
      return of(object);
    } else if (value instanceof List<?> items) {
      return new Items(items);
    } else if (value instanceof Map<?, ?> members) {
      Map<Object, @Nullable Object> translated = new LinkedHashMap<>();
      members.forEach((name, member) -> translated.put(name, json(member)));
      return translated;
    } else if (value instanceof Document document) {
      return json(opened(document));
    } else if (value instanceof SdkBytes bytes) {
      return bytes.asByteBuffer();
    } else if (value instanceof Float number) {
      return Double.valueOf(number.toString()); // Widening would make 0.7 into 0.699999988.
    }
    return value;
  }

  /** A document's own {@code unwrap} would give numbers as strings. */
  private static @Nullable Object opened(Document document) {
    if (document.isMap()) {
      return document.asMap();
    } else if (document.isList()) {
      return document.asList();
    }
    return document.isNumber() ? document.asNumber().bigDecimalValue() : document.unwrap();
  }

  private static final class Items extends AbstractList<@Nullable Object> {
    private final List<?> items;

    Items(List<?> items) {
      this.items = items;
    }

    @Override
    public @Nullable Object get(int index) {
      return json(items.get(index));
    }

    @Override
    public int size() {
      return items.size();
    }
  }
}
