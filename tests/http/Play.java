import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;

/** Plays a game with Java's default client, which offers HTTP/2, and prints the replies. */
class Play {
    static final HttpClient CLIENT = HttpClient.newHttpClient();

    static String post(String url, String json) throws Exception {
        var request = HttpRequest.newBuilder(URI.create(url)).POST(BodyPublishers.ofString(json));
        String reply = CLIENT.send(request.build(), BodyHandlers.ofString()).body();
        System.out.print(reply);
        return reply;
    }

    public static void main(String[] arguments) throws Exception {
        String games = arguments[0] + "/games";
        String id = post(games, "{\"code\": \"BFEBA\"}").split("\"")[3];
        for (String guess : new String[] {"AAAAA", "BFEBA"}) {
            post(games + "/" + id + "/guesses", "{\"guess\": \"" + guess + "\"}");
        }
    }
}
