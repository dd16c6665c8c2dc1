int half(int n)
{
    return n >> 1;
}

int twice(int n) {
    static char calls; int i = n;
    calls++;
    return i + n;
}

void main(void)
{
    volatile char n = 5;
    volatile char pair[2];
    pair[0] = 4;
    pair[1] = twice(3);
    half(8);
    {
        volatile char n = 9;
        pair[0] = n;
    }
    n++;
}
