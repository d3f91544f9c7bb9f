// A server with no bundler. Its argument is the script tag that `aponta serve` prints.
package main

import (
	"html/template"
	"log"
	"net/http"
	"os"
)

func main() {
	log.Fatal(http.ListenAndServe("localhost:8000", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		page := template.Must(template.ParseFiles("shop.gohtml"))
		data := map[string]any{"Plans": []string{"starter", "pro"}, "Picker": template.HTML(os.Args[1])}
		if err := page.Execute(w, data); err != nil {
			log.Print(err)
		}
	})))
}
