import type { SearchWords } from "./en-search.ts";

export const searchInIndonesian: SearchWords = {
  search: {
    similar: "Tiket serupa",
    near: "Hasil yang mendekati, terbaik dahulu",
    noneSimilar: (ticket) => `Di antara tiket yang bisa Anda lihat, tidak ada yang mirip ${ticket}.`,
    reason: {
      related: "dikaitkan secara manual",
      linked: "ditautkan di utas",
      same_error: "error yang sama",
      same_words: "diceritakan dengan kata yang sama",
    },
    seenBefore: (ticket) => `Mirip ${ticket}`,
    version: (version) => `versi ${version}`,
    answer: "Jawaban terkirim",
    cause: "Penyebab",
    remedy: "Solusi",
    note: "Alasan ditutup",
    proven: "terbukti",
    reported: { recorded: "baru dilaporkan", us: "baru dilaporkan oleh kita", client: "baru dilaporkan oleh klien" },
    reuse: (ticket) => `Pakai jawaban ${ticket}`,
    indexing: "Tiket lama sedang diindeks untuk pencarian. Ini hanya perlu sekali, setelah pembaruan.",
    incomplete: "Tiket lama masih diindeks, jadi mungkin ada yang belum muncul di sini.",
  },
};
