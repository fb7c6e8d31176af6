import type { InboxWords } from "./en-inbox.ts";

export const inboxInIndonesian = (command: string): InboxWords => ({
  inbox: {
    title: "Kotak masuk",
    empty: 'Tidak ada yang menunggu Anda. Pilih "Capture as ticket" di menu ⋮ pada pesan mana pun.',
    tray: { needs_you: "Perlu Anda", in_progress: "Sedang ditangani", waiting: "Menunggu" },
    close: "Tutup",
    earlier: (number) => `dan ${number} pesan sebelumnya`,
    unread: ({ count, tickets }) =>
      `${count} utas terbuka tidak terbaca lebih dari satu jam, jadi mungkin ada balasan yang terlewat: ` +
      `${tickets.join(", ")}${count > tickets.length ? " dan lainnya" : ""}. Baca ulang utasnya dari kartu tiket untuk memperbaruinya, atau untuk melihat penyebabnya.`,
    rateLimited: (seconds) =>
      `Batas permintaan Slack menghentikan pemeriksaan channel yang dapat Anda baca, jadi mungkin ada tiket yang tidak tampil. Coba lagi dalam ${seconds} detik.`,
    unchecked:
      "Slack tidak menjawab channel mana yang dapat Anda baca, jadi mungkin ada tiket yang tidak tampil. Coba lagi.",
    sorting: "Tiket sedang disusun untuk kotak masuk. Ini hanya perlu sekali, setelah pembaruan atau perubahan staf.",
    channelsOnly: `Hanya tiket dari channel yang menurut Slack bisa Anda baca. \`${command} list terbuka\` menerima filter.`,
    questions: ":scales: Pertanyaan untuk Anda",
    noQuestions: "Tidak ada pertanyaan yang menunggu Anda.",
    answer: "Jawab",
    refresh: "Muat ulang",
    tickets: (number) => `${number} tiket`,
    noTickets: 'Belum ada tiket. Pilih "Capture as ticket" di menu ⋮ pada pesan mana pun.',
    noMatch: "Tidak ada tiket yang memuat semua kata itu.",
    noneFits: "Tidak ada tiket yang cocok.",
    more: `Masih ada yang lain. Persempit, misalnya \`${command} list terbuka kita #support\`, atau \`${command} search KATA\`.`,
  },
  help: {
    summary: `Cara memakai ${command}`,
    lines: [
      "Pilih *Capture as ticket* di menu ⋮ pada sebuah pesan untuk menjadikan utasnya tiket. Lalu:",
      `\`${command}\` menampilkan kotak masuk Anda`,
      `\`${command} status T-1\` menampilkan tiket, dan semua yang bisa Anda lakukan padanya`,
      `\`${command} draft T-1\` menampilkan lagi draf balasan`,
      `\`${command} send T-1\` untuk mengedit balasan, mengonfirmasi, dan mempostingnya di utas`,
      `\`${command} list\` dan \`${command} search KATA\` mencari tiket, dan \`${command} similar T-1\` yang kendalanya sama`,
      `\`${command} list terbuka kita #support\` menyaring daftar: terbuka, ditutup, status, giliran (kita, klien, nobody), channel`,
      `\`${command} language en\` mengganti jawaban ini ke bahasa Inggris`,
    ],
    footnote: "Tanpa T-1, yang dipakai adalah tiket terakhir Anda. Hanya Anda yang melihat jawaban ini.",
    unknown: (word) => `"${word}" bukan perintah, jadi tidak ada yang dilakukan.`,
    suggestion: (line) => `Maksud Anda \`${command} ${line}\`?`,
    languageSet: "Threadcase kini menjawab Anda dalam bahasa Indonesia. Draf tetap memakai bahasa klien.",
  },
});
