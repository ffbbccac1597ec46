package dev.spanmint.processor.check;

import dev.spanmint.processor.conventions.KeyType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * What an {@code @AttributeSet} interface declares.
 *
 * @param name the interface's qualified name
 * @param members its methods of an attribute's type, in order
 */
public record DeclaredSet(String name, String namespace, List<Member> members) {

  /** One attribute: for {@code String tenantId()}, {@code acme.tenant_id} and {@code TENANT_ID}. */
  public record Member(String key, String constantName, KeyType type) {

    /** The attribute that a method of that name declares. */
    public static Member of(String namespace, String methodName, KeyType type) {
      String words =
          methodName.replaceAll("(?<=[\\p{Ll}\\d])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})", "_");
      return new Member(
          namespace + "." + words.toLowerCase(Locale.ROOT), words.toUpperCase(Locale.ROOT), type);
    }
  }

  Map<String, KeyType> types() {
    Map<String, KeyType> types = new LinkedHashMap<>();
    members.forEach(member -> types.put(member.key, member.type));
    return types;
  }
}
