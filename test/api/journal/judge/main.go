// Holds a service's signed tree against Go's own checksum-database code. It reads a Case from standard input, and
// prints a line for each thing that it accepts.
package main

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"strconv"
	"strings"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"
)

type Case struct {
	Prefix, SigningKey, VerifierKey, Earlier, Later, Proof, Leaf string
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// tlog.ParseTree insists on Go's own origin.
func (c Case) open(checkpoint string) tlog.Tree {
	verifier := must(note.NewVerifier(c.VerifierKey))
	text := must(note.Open([]byte(checkpoint), note.VerifierList(verifier))).Text
	if string(must(note.Sign(&note.Note{Text: text}, must(note.NewSigner(c.SigningKey))))) != checkpoint {
		log.Fatal("Go signs this checkpoint otherwise")
	}
	return must(tlog.ParseTree([]byte(strings.Replace(text, verifier.Name(), "go.sum database tree", 1))))
}

// Go's paths carry a height that C2SP's lack, and call the entries "data".
func (c Case) fetch(tile tlog.Tile) []byte {
	path := strings.NewReplacer("tile/8/data", "tile/entries", "tile/8", "tile").Replace(tile.Path())
	reply := must(http.Get(c.Prefix + "/" + path))
	defer reply.Body.Close()
	if reply.StatusCode != http.StatusOK {
		log.Fatalf("%s: %s", path, reply.Status)
	}
	return must(io.ReadAll(reply.Body))
}

func (Case) Height() int                     { return 8 }
func (Case) SaveTiles([]tlog.Tile, [][]byte) {}

func (c Case) ReadTiles(tiles []tlog.Tile) (data [][]byte, err error) {
	for _, tile := range tiles {
		data = append(data, c.fetch(tile))
	}
	return data, nil
}

func (c Case) checkProof() int64 {
	head, checkpoint, _ := strings.Cut(c.Proof, "\n\n")
	lines := strings.Split(head, "\n")
	index := must(strconv.ParseInt(strings.TrimPrefix(lines[1], "index "), 10, 64))
	var path tlog.RecordProof
	for _, line := range lines[2:] {
		path = append(path, must(tlog.ParseHash(line)))
	}
	tree := c.open(checkpoint)
	check(tlog.CheckRecord(path, tree.N, tree.Hash, index, tlog.RecordHash([]byte(c.Leaf))))
	return index
}

// The reader checks every tile that it reads against the tree's root.
func (c Case) checkEntries(tree tlog.Tree) (count int64) {
	for _, tile := range tlog.NewTiles(8, 0, tree.N) {
		if tile.L != 0 || (tile.W < 256 && tile.N*256+int64(tile.W) != tree.N) {
			continue
		}
		var indexes []int64
		for place := 0; place < tile.W; place++ {
			indexes = append(indexes, tlog.StoredHashIndex(0, count+int64(place)))
		}
		tile.L = -1
		bundle := c.fetch(tile)
		for _, hash := range must(tlog.TileHashReader(tree, c).ReadHashes(indexes)) {
			end := 2 + binary.BigEndian.Uint16(bundle)
			if tlog.RecordHash(bundle[2:end]) != hash {
				log.Fatalf("entry %d is not its leaf", count)
			}
			bundle = bundle[end:]
			count++
		}
	}
	return count
}

func main() {
	var c Case
	check(json.NewDecoder(os.Stdin).Decode(&c))
	earlier, later := c.open(c.Earlier), c.open(c.Later)
	growth := must(tlog.ProveTree(later.N, earlier.N, tlog.TileHashReader(later, c)))
	check(tlog.CheckTree(growth, later.N, later.Hash, earlier.N, earlier.Hash))
	fmt.Println("grew from", earlier.N, "to", later.N)
	fmt.Println("entries", c.checkEntries(later))
	fmt.Println("proved", c.checkProof())
}
