package dev.spanmint.fuzz;

/** Writes addresses that hold {@link #SECRET} wherever a credential can be. */
public final class SecretAddresses {
  public static final String SECRET = "s3cr3t";

  private static final String[] AWKWARD = {
    "/", " ", "@", "#", "?", ":", ";", "=", "&", "\"", "%40", "%2F", "123", "a.b", "é", SECRET
  };

  private SecretAddresses() {}

  /** An address whose secrets are in its user information, parameters, query or fragment. */
  public static String any(Choices choices) {
    return switch (choices.below(5)) {
      case 0 -> scheme(choices) + host(choices) + path(choices) + options(choices);
      case 1 -> "jdbc:oracle:thin:scott/" + password(choices) + "@db.example:1521/orders";
      case 2 ->
          choices.oneOf("jdbc:sqlserver://db:1433", "jdbc:sqlserver://db\\main", "jdbc:h2:mem:shop")
              + choices.oneOf(";password=", ";user=sa;PWD=", ";app=my shop;Password=")
              + choices.oneOf("%s", "{%s}").formatted(password(choices).replaceAll("[;&#?]", ""))
              + choices.oneOf("", ";", ";encrypt=true");
      case 3 -> "https://proxy.example/" + choices.oneOf("", "go?to=") + withUser(choices);
      default -> withUser(choices);
    };
  }

  /** As {@link #any}, escaped as it may be in an exception's message, with words around it. */
  public static String message(Choices choices) {
    if (choices.below(4) == 0) {
      return inSentence(choices, choices.below(2) == 0 ? setting(choices) : noScheme(choices));
    }
    if (choices.below(4) == 0) {
      return inSentence(choices, keyInPath(choices));
    }
    String address = any(choices);
    String escaped =
        switch (choices.below(6)) {
          case 0 -> address.replace("/", "\\/");
          case 1 -> address.replace("/", "%2F");
          case 2 -> address.replace("/", "\\u002f");
          default -> address;
        };
    return inSentence(choices, escaped);
  }

  private static String keyInPath(Choices choices) {
    // A line break or a closing mark ends an address, and "@" or "//" starts another.
    String path = choices.text(4, "/", "b", " ", "?q=", "#", ":", "1", "-");
    return choices.oneOf("https://db", "s3://api.example", "hooks.example", "db:80", "10.0.0.1")
        + "/a"
        + path.replaceAll("[\\n\")@]|/(?=[/\\\\])", "")
        + SECRET
        + choices.oneOf("", "/send", "?a");
  }

  private static String setting(Choices choices) {
    String name = choices.oneOf("Password", "pwd", "client_secret", "accessToken", "API-KEY");
    boolean isPhrase = !name.equals("accessToken") && !name.equals("API-KEY");
    return choices.oneOf("", "Server=db; ", "host=db user=app ", "jdbc:a://db;", "a.example/cb#")
        + name
        + choices.oneOf("=", " = ")
        + (choices.below(2) == 0
            ? "'" + password(choices) + "'"
            : isPhrase ? password(choices).replace(";", "") : SECRET)
        + choices.oneOf("", ";Server=db", " dbname=shop");
  }

  private static String noScheme(Choices choices) {
    return choices.oneOf("scott/", "//", "//ann:", "ann:")
        + choices.oneOf("", "a.b", "1#", "x/")
        + SECRET
        + "@"
        + host(choices)
        + path(choices);
  }

  private static String inSentence(Choices choices, String address) {
    return choices
        .oneOf(
            "%s",
            "GET %s failed",
            "No route to \"%s\": refused",
            "Tried http://localhost:1/a, then (%s).",
            "{\"url\":\"%s\",\"by\":\"ann@example.com\"}",
            "Failed:\n%s\nTry again")
        .formatted(address);
  }

  private static String withUser(Choices choices) {
    String user = choices.oneOf("ann:", ":", "ann@corp.example:", "CORP\\ann:", "ann.lee:x");
    return scheme(choices)
        + (choices.below(4) == 0 ? SECRET : user + password(choices))
        + "@"
        + host(choices)
        + path(choices)
        + choices.oneOf("", options(choices));
  }

  private static String password(Choices choices) {
    String password = choices.text(6, AWKWARD) + SECRET + choices.text(6, AWKWARD);
    // A line break ends an address, and a later word with a scheme starts another.
    password = password.replace('\n', ' ');
    return password.matches("(?s).*[\\s\"].*")
        ? password.replaceAll(":(?=[/\\\\%])", "")
        : password;
  }

  private static String scheme(Choices choices) {
    return choices.oneOf("https", "HTTP", "s3", "socks5", "mongodb+srv", "jdbc:postgresql") + "://";
  }

  private static String host(Choices choices) {
    return choices.oneOf(
        "db", "db:5432", "api.example", "api.example:8443", "127.0.0.1:80", "[::1]:80", "a:1,b:2");
  }

  private static String path(Choices choices) {
    return choices.oneOf("", "/", "/v1/chat", "/users/@ann");
  }

  private static String options(Choices choices) {
    return choices.oneOf("?key=", "?", "#", ";jsessionid=", "?to=ann@", "?q=two words&sig=")
        + SECRET
        + choices.oneOf("", "@" + SECRET, "&next=https://" + SECRET + ".example/");
  }
}
